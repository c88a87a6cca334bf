import json
from itertools import combinations

import numpy as np
import pytest

import bricabrac
from bricabrac import lab
from bricabrac.lab.ratings import ELO, rate
from tests.support.games import COLLECTOR, command


def test_the_command_ranks_the_levels(game):
    line = "rank", game, "--bots", "easy,random,normal", "--games", 1000, "--seed", 1
    ladder = json.loads(command(*line, "--json").stdout)
    best, middle, worst = ladder["bots"]
    assert [bot["name"] for bot in ladder["bots"]] == ["normal", "easy", "random"]
    assert ladder["games"] == 1008
    assert best["interval"][1] > best["rating"] > best["interval"][0] > middle["interval"][1]
    duel = best["against"]["easy"]["win_rate"]
    assert duel + middle["against"]["normal"]["win_rate"] == pytest.approx(1)
    assert best["rating"] - middle["rating"] == pytest.approx(ELO * np.log(duel / (1 - duel)), 0.1)
    assert max(each["win_rate"] for each in worst["against"].values()) < 0.1


def test_a_duel_is_the_simulation_of_its_two_bots():
    ladder = lab.rank("klunker", ["normal", "random", "easy"], 1200, seed=4).to_dict()
    bots = lab.simulate("klunker", ["normal", "normal", "easy", "easy"], 400, seed=4).to_dict()[
        "bots"
    ]
    assert ladder["bots"][0]["against"]["easy"]["win_rate"] == pytest.approx(
        bots[0]["win_rate"] + bots[1]["win_rate"]
    )


@pytest.mark.parametrize("players", [3, 4, 5])
def test_equal_bots_come_out_level(players):
    first, second = lab.rank("klunker", ["easy"] * 2, 2000, players, seed=1).to_dict()["bots"]
    assert {first["name"], second["name"]} == {"easy (1)", "easy (2)"}
    assert first["interval"][0] < 0 < second["interval"][1] < 15


def test_one_seed_gives_one_ladder_whatever_the_workers():
    one, two = (
        lab.rank("klunker", [COLLECTOR, "easy", "random"], 100, 3, seed=1, workers=n).to_dict()
        for n in (1, 2)
    )
    assert one["bots"] == two["bots"]


@pytest.mark.parametrize("workers", [1, 2])
def test_a_bot_that_ends_its_process_is_told_of(tmp_path, workers):
    (tmp_path / "quit.py").write_text(
        "import os\nclass Quit:\n    def choose(self, _): os._exit(0)"
    )
    line = "rank", "klunker", "--bots", "easy,quit.py:Quit", "--workers", workers
    done = command(*line, cwd=tmp_path)
    assert (done.returncode, "a worker process died" in done.stderr) == (2, True)


def test_a_run_that_is_too_short_for_intervals_says_how_many_games_they_need():
    def printed(games):
        return command("rank", "klunker", "--bots", "easy,normal,random", "--games", games).stdout

    assert "give at least --games 360." in printed(100)
    assert ("too few games  " in printed(348), "too few games  " in printed(360)) == (True, False)


def test_intervals_hold_the_true_ratings_19_times_in_20():
    truth, dice = np.array([0, 60, 200, 250]), np.random.default_rng(1)
    pairs, held = [*combinations(range(4), 2)], []
    odds = np.array([1 / (1 + 10 ** ((truth[b] - truth[a]) / 400)) for a, b in pairs])
    for _ in range(400):
        # A seed's four games all end alike, so that they count for only one.
        ratings, errors = rate(pairs, 4 * dice.binomial(1, odds, (100, len(pairs))), 4)
        misses = ratings - truth
        held += list(abs(misses - np.average(misses, weights=errors**-2)) < 1.98 * errors)
    assert 0.93 < np.mean(held) < 0.97


def test_a_clean_sweep_has_a_finite_rating_and_a_wide_interval():
    ratings, errors = rate([(0, 1)], np.full((50, 1), 4.0), 4)
    assert 400 < ratings[0] == pytest.approx(-ratings[1])
    assert 80 < errors[0] < ratings[0] / 2


def test_ctrl_c_gives_the_seeds_that_have_finished():
    def interrupt(done, _total):
        if done > 100:
            raise KeyboardInterrupt

    run = "klunker", ["easy", "normal", "random"]
    part = lab.rank(*run, 10**7, seed=1, progress=interrupt)
    assert part.interrupted
    assert part.to_dict()["bots"] == lab.rank(*run, part.games, seed=1).to_dict()["bots"]


@pytest.mark.parametrize(
    ("bots", "more", "cause"),
    [(["easy"], {}, "two bots or more"), (["easy", "normal"], {"players": 9}, "3 to 5")],
)
def test_a_ladder_that_cannot_be_played_is_refused(bots, more, cause):
    with pytest.raises(bricabrac.BricabracError, match=cause):
        lab.rank("klunker", bots, 10, **more)
