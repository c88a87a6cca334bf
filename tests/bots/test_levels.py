from collections import Counter

import pytest

import bricabrac
from bricabrac import lab
from bricabrac.bots.analysis import Search
from bricabrac.bots.expert.files import networks_for
from bricabrac.engine.game import match_of
from bricabrac.engine.view import sight_of
from tests.support.games import TABLES, finished, positions, secret_pairs, thorough


@pytest.mark.parametrize(
    "level", ["random", "easy", "normal", "hard:200", "expert:1", "expert:600"]
)
def test_a_secret_changes_no_move(game, level):
    pairs = 0
    for seat, one, other in secret_pairs(game):
        moves = [bricabrac.make_bot(level, pairs).choose(g.view(seat)) for g in (one, other)]
        assert moves[0] == moves[1]
        pairs += 1
    assert pairs >= 5


@pytest.mark.parametrize("level", ["normal", "hard:300", "expert:300"])
def test_a_pick_does_not_depend_on_who_picked_first(level):
    first, last = (bricabrac.new_game("fundstuecke", 4, seed=2) for _ in range(2))
    for seat in (3, 1, 2):
        last.play(seat, "pick 4")
    picks = [
        [bricabrac.make_bot(level, seed).choose(g.view(0)) for seed in range(60)]
        for g in (first, last)
    ]
    assert picks[0] == picks[1]


@pytest.mark.parametrize("level", ["normal", "hard:300", "expert:300"])
def test_picks_are_mixed(level):
    """Over many positions, how often the likeliest card comes. Mostly one card would be near 1."""
    game, likeliest = bricabrac.new_game("fundstuecke", 4, seed=2), []
    for seat in positions(game):
        if game.view(seat).phase == "picks":
            picks = Counter(bricabrac.make_bot(level, s).choose(game.view(seat)) for s in range(30))
            likeliest.append(max(picks.values()) / 30)
    assert len(likeliest) >= 20
    assert sum(likeliest) / len(likeliest) < 0.75


@pytest.mark.parametrize(
    ("level", "rival", "games"),
    [
        ("easy", "random", 400),
        ("normal", "easy", 1000),
        thorough("hard:500", "normal", 160),
    ],
)
def test_each_level_beats_the_one_below(game, level, rival, games):
    """Seeded, so it cannot flake. How much it wins is for the strength benchmark."""
    run = lab.simulate(game, [level, *[rival] * 3], games, seed=1, workers=1, measures=False)
    assert run.to_dict()["bots"][0]["interval"][0] > 0.25


@pytest.mark.parametrize("level", ["hard:40", "expert:100"])
@pytest.mark.parametrize(("name", "edition", "players"), TABLES)
def test_a_search_repeats_for_a_seed(name, edition, players, level):
    logs = [finished(bricabrac.new_game(name, players, edition, 5), level, 1).log for _ in range(2)]
    assert logs[0] == logs[1]


def test_the_search_gives_whole_turns_with_their_uncertainty(game):
    table = bricabrac.new_game(game, 4, seed=4)
    seat = next(s for s in positions(table) if table.view(s).phase in ("windows", "vehicles"))
    rough, fine = (bricabrac.analyse(table.view(seat), n, seed=0) for n in (1000, 30_000))
    assert len(fine) > 1
    chances = [round(candidate.win_chance, 2) for candidate in fine]
    assert chances == sorted(chances, reverse=True)
    assert sum(c.error for c in fine) / len(fine) <= sum(c.error for c in rough) / len(rough) + 1e-9
    for candidate in fine:
        twin = bricabrac.load_game(table.record())
        for move in candidate.moves:
            twin.play(seat, move)
        assert candidate.moves[-1] == "done"
        assert 0 < candidate.win_chance < 1


def test_normal_trades_and_keeps_its_window_small():
    run = lab.simulate("klunker", ["normal"] * 4, 4000, seed=1, workers=1)
    sold = next(row for row in run.measures() if row["label"] == "from a rival")
    assert sold["interval"][0] > 4
    for seed in range(40):
        table = bricabrac.new_game("klunker", 4, seed=seed)
        assert max(match_of(table).state["windows"][0, s].sum() for s in positions(table)) <= 13


@pytest.mark.parametrize("level", ["random", "easy", "normal", "hard:60", "expert:1", "expert:200"])
def test_no_level_picks_a_resting_thief_in_the_lab(level, tmp_path):
    """The lab's games check no move, but loading their records does."""
    lab.simulate("fundstuecke", [level] * 4, 4, "2012", 1, workers=1, records=tmp_path)
    logs = [bricabrac.load_game(file).log for file in tmp_path.iterdir()]
    assert len(logs) == 4
    assert any(line.endswith("pick 0") for log in logs for line in log)


@pytest.mark.parametrize("learned", [False, True])
def test_a_search_expects_no_resting_thief(learned):
    game = bricabrac.new_game("fundstuecke", 4, "2012", seed=3)
    view = next(
        view
        for view in map(game.view, positions(game))
        if view.phase == "picks" and view.resting and view.seat not in view.resting
    )
    sight = sight_of(view)
    networks = networks_for(sight.book, sight.edition) if learned else None
    search = Search(sight, 300, 0, networks=networks)
    search.weigh()
    assert [seat for seat, mix in enumerate(search.mixes) if "pick 0" not in mix] == view.resting
    assert [sum(mix.values()) for mix in search.mixes] == pytest.approx([1] * 4)
