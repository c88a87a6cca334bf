import itertools
import shutil
from random import Random

import numpy as np
import pytest

import bricabrac
from bricabrac import lab
from bricabrac.bots.analysis import Search
from bricabrac.bots.expert import files
from bricabrac.bots.expert.inputs import feature_names
from bricabrac.engine.game import match_of
from bricabrac.engine.view import sight_of
from bricabrac.games.registry import GAMES
from tests.support.games import finished, holds_for, positions

FAR = {
    "klunker": {"base": "standard", "hand_size": 3, "payouts": [1, 2, 3, 4]},
    "fundstuecke": {"base": "standard", "goods_per_player": 4},
}


def test_the_weights_are_small_and_name_their_inputs(game):
    book = GAMES[game]
    paths = list((book.folder / "expert").glob("*.npz"))
    assert len(paths) == 2
    assert sum(path.stat().st_size for path in paths) < 2_000_000
    names = list(feature_names(book.expert.POSITION))
    assert len(set(names)) == len(names) == len(files.own_parts(book)[0]["first.weights"])
    assert "players" in names


def test_weights_that_do_not_fit_are_refused_with_the_cause(tmp_path, monkeypatch):
    book, other = GAMES["klunker"], GAMES["fundstuecke"]
    with pytest.raises(bricabrac.BricabracError, match=r"policy\.npz cannot be read"):
        files.read_parts(book, tmp_path)
    with pytest.raises(bricabrac.BricabracError, match="not a policy for this version of Klunker"):
        files.read_parts(book, other.folder / "expert")
    shutil.copy(book.folder / "expert" / "policy.npz", tmp_path / "value.npz")
    with pytest.raises(bricabrac.BricabracError, match="not a value"):
        files.read_part(tmp_path, book, "value")
    monkeypatch.setattr(files, "VERSION", files.VERSION + 1)
    with pytest.raises(bricabrac.BricabracError, match="Train a new one"):
        files.read_parts(book, book.folder / "expert")


def test_the_networks_know_the_built_in_editions_and_most_variants(game):
    book, dice = GAMES[game], Random(1)
    editions, familiar = book.edition, book.expert.is_familiar
    assert all(familiar(editions.built_in(name)) for name in editions.built_in_names())
    changes = [
        {"base": "standard", "max_players": 4} | book.expert.variant(dice) for _ in range(50)
    ]
    assert sum(familiar(editions.resolve(change)) for change in changes) >= 40


def test_far_from_what_it_knows_it_plays_as_hard_and_says_so_once(game, caplog):
    def log(level, edition):
        return finished(bricabrac.new_game(game, 3, edition, 1), level).log

    far = FAR[game] | {"name": "far off"}
    assert log("expert:30", far) == log("hard:30", far)
    assert log("expert:30", "standard") != log("hard:30", "standard")
    (warning,) = caplog.messages
    assert "'far off'" in warning
    assert "plays as hard" in warning


def _ends_with_expert_in_every_seat(game):
    assert finished(game, "expert:40").is_over


test_it_plays_any_edition = holds_for(["klunker", "fundstuecke"], 6)(
    _ends_with_expert_in_every_seat
)


def test_the_policy_alone_beats_normal(game):
    run = lab.simulate(game, ["expert:1", *["normal"] * 3], 3000, seed=1, workers=1, measures=False)
    assert run.to_dict()["bots"][0]["interval"][0] > 0.25


def test_a_lab_run_is_the_same_on_any_number_of_threads(game):
    bots = ["expert:60", "expert:1", "hard:20"]
    one, two = (lab.simulate(game, bots, 12, seed=3, workers=n).to_dict() for n in (1, 2))
    assert one["measures"] == two["measures"]


def test_it_proposes_whole_turns_that_differ(game):
    table, widest = bricabrac.new_game(game, 4, seed=4), 0
    book = GAMES[game]
    for seat in positions(table):
        sight = sight_of(table.view(seat))
        if table.view(seat).round > 2:
            break
        search = Search(sight, 3000, 0, networks=files.networks_for(book, sight.edition))
        turns = search.turns
        assert [search.add(turn) for turn in turns] == list(range(len(turns)))  # it plays them
        widest = max(widest, len(turns))
    assert widest >= 4


def test_a_large_budget_is_spent_and_not_overdrawn(game):
    table, shares = bricabrac.new_game(game, 4, seed=4), []
    for seat in itertools.islice(positions(table), 0, 120, 3):
        sight = sight_of(table.view(seat))
        search = Search(sight, 30_000, 0, networks=files.networks_for(sight.book, sight.edition))
        if len(search.turns) > 1 and not match_of(table).is_sealed:
            search.weigh()
            shares.append(search._state.spent / search.budget)
    assert len(shares) >= 5
    assert 0.5 <= min(shares) <= max(shares) < 1.05


def test_it_learns_each_rivals_favourite_card():
    favourites, table = {1: "pick 1", 2: "pick 5"}, bricabrac.new_game("fundstuecke", 4, seed=1)

    def mixes(sight):
        search = Search(sight, 2500, 0, networks=files.networks_for(sight.book, sight.edition))
        search.weigh()
        return search.mixes

    gains = []
    for seat in positions(table, "expert:1"):
        view = table.view(seat)
        if view.phase == "picks" and seat in favourites:
            table.play(seat, favourites[seat])
        elif view.phase == "picks" and seat == 0 and view.round > 5:
            sight = sight_of(view)
            watching, newcomer = mixes(sight), mixes(sight._replace(steps=sight.steps[:0]))
            moves = favourites.values()
            gains.append([[watching[s][m] - newcomer[s][m] for m in moves] for s in favourites])
    (own_first, others_first), (others_second, own_second) = np.mean(gains, axis=0)
    assert len(gains) >= 3
    assert min(own_first, own_second) > 0.1
    assert min(own_first - others_second, own_second - others_first) > 0.1


@pytest.mark.parametrize("rivals", ["normal", "hard:300"])
def test_it_foresees_the_picks_of_rivals_whom_it_has_watched(rivals):
    def chances(sight, picks):
        search = Search(sight, 600, 0, networks=files.networks_for(sight.book, sight.edition))
        search.weigh()
        return [np.log(search.mixes[int(line[0])][line[2:]]) for line in picks]

    gains = []
    for seed in range(12):
        table, sights = bricabrac.new_game("fundstuecke", 4, seed=seed), {}
        for seat in positions(table, rivals, seed):
            if (view := table.view(seat)).phase == "picks" and seat == 0 and view.round > 3:
                sights[len(table.log)] = sight_of(view)
        for line, sight in sights.items():
            picks, newcomer = table.log[line + 1 : line + 4], sight._replace(steps=sight.steps[:0])
            gains.append(np.mean(chances(sight, picks)) - np.mean(chances(newcomer, picks)))
    assert np.mean(gains) > 3 * np.std(gains) / len(gains) ** 0.5


def test_what_it_remembers_of_earlier_rounds_changes_no_search():
    def mixes(sight, seed, networks):
        search = Search(sight, 600, seed, networks=networks)
        return search.weigh(), search.mixes

    table = bricabrac.new_game("fundstuecke", 4, seed=2)
    views = (table.view(seat) for seat in positions(table))
    sight = sight_of(next(view for view in views if view.phase == "picks" and view.round > 3))
    fresh, used = (files.networks_for(sight.book, sight.edition, lasting=True) for _ in range(2))
    assert mixes(sight, 1, used) != mixes(sight, 0, fresh) == mixes(sight, 0, used)


def test_an_option_that_was_not_learned_is_unfamiliar(game):
    book = GAMES[game]

    class WithOption(book.edition):
        jokers: bool = False

    standard = book.edition.built_in("standard")
    off, on = (WithOption(**standard.to_dict(), jokers=jokers) for jokers in (False, True))
    new_choice = standard.model_copy(update={"stock" if game == "klunker" else "reveal": "never"})
    assert [*map(book.expert.is_familiar, (off, on, new_choice))] == [True, False, False]
