"""Telling bots apart in fewer games."""

from collections import Counter
from itertools import permutations

import numpy as np
import pytest

import bricabrac
from bricabrac import lab
from bricabrac.engine.kernel import WHOLE_WIN
from bricabrac.engine.match import Match
from bricabrac.games.registry import GAMES
from bricabrac.lab.entrants import enter, play_in_python
from bricabrac.lab.games import by_bot
from bricabrac.lab.keyed_draws import KeyedDraws
from bricabrac.lab.luck import less_luck
from tests.support.games import SHORT


def table_of(game, players, edition="standard"):
    return Match(GAMES[game], GAMES[game].edition.load(edition), players)


def test_keyed_draws_are_as_likely_as_the_rules_say():
    """Three cards from a small deck, where each draw changes the odds of the next."""
    cards = dict.fromkeys(SHORT["klunker"]["cards"], 0) | {"ring": 3, "stud": 2, "tiara": 1}
    rules = {"base": "standard", "cards": cards, "hand_size": 3, "starting_money": 0}
    blank, seen = table_of("klunker", 2, rules | {"min_players": 2, "max_players": 2}), Counter()
    for seed in range(4000):
        KeyedDraws(seed).settle(match := blank.copy())
        seen[tuple(match.log[1:4])] += 1
    # Any order of the six cards is as likely as any other.
    kinds, misses = [f"* deal {kind}" for kind, n in cards.items() for _ in range(n)], 0
    odds = Counter(permutations(kinds, 3))
    for lines, ways in odds.items():
        expected = 4000 * ways / odds.total()
        misses += (seen[lines] - expected) ** 2 / expected
    assert len(odds) == 19
    assert misses < 42  # chi-squared with 18 degrees of freedom is above that 1 time in 1,000


def test_one_seed_reveals_the_orders_alike_however_the_games_go():
    bots = enter(["random", "normal", "easy"], GAMES["fundstuecke"])
    table = table_of("fundstuecke", 3)
    logs = [*map(table.book.notation.write, play_in_python(table, bots, 1, range(2))[0].logs)]
    orders = [tuple(line for line in log if "* order" in line) for log in logs]
    assert len(set(map(tuple, logs))) == 6
    assert [len(set(orders[:3])), len(set(orders[3:])), len(set(orders))] == [1, 1, 2]


def test_luck_has_a_mean_of_zero_and_explains_much(game):
    """`random` picks from a mix that is far from the policy's, so a wrong mix would show."""
    bots = enter(["normal", "random", "easy"], GAMES[game])
    played, lucks = play_in_python(table_of(game, 3), bots, 1, range(30), judge_luck=True)
    wins, lucks = by_bot(played.wins) / WHOLE_WIN, by_bot(lucks)
    assert all(abs(lucks.mean(axis=0)) < 3 * lucks.std(axis=0) / len(lucks) ** 0.5)
    assert lucks.sum(axis=1) == pytest.approx(0, abs=1e-9)
    assert np.corrcoef(wins[:, 0], lucks[:, 0])[0, 1] > 0.2


def test_a_bots_mix_is_the_one_that_it_draws_from():
    view = bricabrac.new_game("fundstuecke", 4, seed=1).view(0)
    for level, count in (("random", 600), ("easy", 600), ("expert:60", 200)):
        misses = Counter()
        for seed in range(count):
            bot = bricabrac.make_bot(level, seed)
            misses[bot.choose(view)] += 1
            misses.subtract(bot.mix)
        assert abs(misses.total()) < 1e-6
        assert max(map(abs, misses.values())) < 1.5 * count**0.5


@pytest.mark.integration
def test_rank_needs_fewer_games_with_the_luck_deducted():
    def reach(deduct_luck):
        ladder = lab.rank("fundstuecke", ["expert:1"] * 2, 160, seed=1, deduct_luck=deduct_luck)
        low, high = ladder.to_dict()["bots"][0]["against"].popitem()[1]["interval"]
        assert low < 0.5 < high
        return high - low

    assert reach(True) < 0.7 * reach(False)


def test_luck_counts_as_far_as_it_goes_with_the_wins():
    dice = np.random.default_rng(1)
    luck, skill = dice.normal(size=(2, 4000, 1))
    wins = 2 + 0.1 * skill + luck * [0, 0.5, 1]
    assert less_luck(wins, luck + 0 * wins).std(axis=0) == pytest.approx([0.1] * 3, rel=0.05)


def test_weighing_the_luck_favours_nobody_in_few_games():
    """Skewed luck would bias a weight that is fitted to the seed's own result."""
    luck = np.random.default_rng(1).exponential(size=(5, 40_000)) - 1
    wins = (luck > 0).astype(float)
    assert less_luck(wins, luck).mean() == pytest.approx(wins.mean(), abs=0.005)


def test_a_bot_that_always_loses_is_rated_as_surely_with_the_luck_deducted():
    def standings(**more):
        return lab.rank("klunker", ["random", "normal"], 120, seed=2, **more).to_dict()["bots"]

    assert standings(deduct_luck=True)[0]["interval"][0] > 0.8 * standings()[0]["interval"][0] > 0


def test_luck_is_not_judged_far_from_what_the_networks_know():
    far = {"base": "standard", "name": "far", "hand_size": 2}
    with pytest.raises(bricabrac.BricabracError, match="do not know the edition 'far'"):
        lab.rank("klunker", ["easy", "normal"], 10, edition=far, deduct_luck=True)
