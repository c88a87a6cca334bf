"""How a reason starts, what it weighs, and which later moves it may name."""

import numpy as np
import pytest

from benchmarks.stated import parts_of, sides_of
from bricabrac.coach import reasons
from bricabrac.coach.cases import case_for
from bricabrac.coach.later_moves import would_make
from bricabrac.coach.leads import lead
from bricabrac.coach.puzzles import puzzles_of
from bricabrac.coach.search import CoachSearch
from bricabrac.engine.effects import Effect, Role, in_percent
from bricabrac.engine.game import match_of
from bricabrac.games.registry import find_game
from bricabrac.text.phrases import phrase, say
from tests.support.games import scripted

TRIALS = 2400


def effect(name, now, was, worth=1, **fields):
    """With these means at both horizons. With a worth other than 1 or -1, they are odds."""
    even = (np.arange(TRIALS) + 0.5) / TRIALS
    rows = [np.full(TRIALS, mean) if abs(worth) == 1 else even < mean for mean in (now, was)]
    values = np.repeat(np.array(rows)[..., np.newaxis], 2, -1)
    return Effect(phrase(name, **fields.pop("facts", {})), name, values, worth, **fields)


def told(*effects):
    case = case_for(effects, 0.2)
    return case and [[each.effect.said["say"] for each in part] for part in case]


def test_a_small_gain_is_not_held_against_a_great_loss():
    goods = effect("goods", 18, 15)
    assert told(goods, effect("orders", 29, 30)) == [[], ["goods"], ["orders"], []]
    assert told(goods, effect("orders", 0, 30)) is None


def test_a_rivals_loss_counts_as_far_as_that_rival_is_a_threat():
    def with_threat(threat):
        rival = effect("rival", 0, 12, -1, threat=threat, facts={"other": 1})
        return told(rival, effect("own", 0, 5))

    assert with_threat(0.9) == [[], ["rival"], ["own"], []]
    assert with_threat(0.1) is None


def test_an_unlikely_great_thing_is_conceded_as_the_amount_that_it_comes_to():
    """Or it would read as saving 1 to lose 4."""
    sets = effect("sets", 0.4, 0.88, details=[effect("necklaces", 0.1, 0.22, 4)])
    assert told(effect("costs", 0, 1, -1), sets) == [[], ["costs"], ["sets"], []]


def test_a_whole_thing_is_told_in_place_of_the_amount_that_it_makes_up():
    def with_order(odds):
        return told(effect("orders", 12, 0, details=[effect("order", odds, 0, 16)]))[1]

    assert with_order(0.75) == ["order"]
    assert with_order(0.2) == ["orders"]


@pytest.mark.parametrize("odds", [1, 0.6])
def test_one_thing_won_in_place_of_another_is_told_even_if_they_cancel_out(odds):
    swapped = [effect("bracelets", odds, 0, 3), effect("tiaras", 0, odds, 3)]
    case = told(effect("sets", 3, 3, details=swapped), effect("costs", 0, 1, -1))
    assert case == [[], ["bracelets", "costs"], ["tiaras"], []]


@pytest.mark.parametrize(("conceded", "after"), [(1, ["made_up"]), (5, [])])
def test_a_lower_score_at_first_is_told_unless_the_concessions_show_it(conceded, after):
    orders = effect("orders", 20, 0)
    orders.values[..., 0] = 0  # The gain comes next round.
    made_up = effect("made_up", 50, 56, -1, role=Role.DELAY)
    case = told(orders, effect("goods", 0, conceded), made_up)
    assert case[-1] == after


def test_what_pays_later_is_a_cause_only_if_no_more_is_lost_before():
    token = effect("token", 3, 0, role=Role.PROSPECT)
    assert told(token) == [["token"], [], [], []]
    assert told(token, effect("orders", 0, 4)) is None


def test_a_late_gain_makes_the_case_only_where_the_nearer_gains_do_not():
    token = effect("token", 8, 2, role=Role.LATE_GAIN)
    assert told(token, effect("orders", 10, 13)) == [[], ["token"], ["orders"], []]
    assert told(token, effect("orders", 13, 10)) == [[], ["orders"], [], []]


def test_only_what_is_certain_is_0_or_100_percent():
    assert [in_percent(odds) for odds in (0, 0.001, 0.5, 0.999, 1)] == [0, 1, 50, 99, 100]


@pytest.mark.parametrize(
    ("better", "worse", "start"),
    [
        ("ring tiara", "tiara", "Better to also show 1 ring."),
        ("tiara", "ring tiara ring", "Better not to show 2 rings."),
        ("tiara ring", "tiara tiara", "Better to show 1 ring rather than 1 tiara."),
    ],
)
def test_a_reason_starts_from_what_differs(better, worse, start):
    lines = ["* bank stud"] * 2 + ["* deal ring"] * 4 + ["* deal tiara"] * 8
    turns = ([*(f"show {kind}" for kind in turn.split()), "done"] for turn in (better, worse))
    assert say(lead(match_of(scripted("klunker", 2, lines)), 0, *turns)) == start


def test_no_shipped_puzzle_concedes_more_than_it_claims(game):
    sides = [sides_of(each.solution.reason) for each in puzzles_of(find_game(game)).values()]
    assert all(claimed >= conceded for claimed, conceded in sides)
    assert sum(conceded > 0 for _, conceded in sides) > 10


def names_a_window(reason):
    return any(part["say"] == "klunker.effect.window.always" for part in parts_of(reason))


def about_a_window():
    """A puzzle's search, and its two turns. Their reason is that the better gets a window."""
    book = find_game("klunker")
    for puzzle in puzzles_of(book).values():
        if names_a_window(puzzle.solution.reason):
            search = CoachSearch(puzzle.lay_out(book).sight(puzzle.seat), 6000, 0)
            turns = search.add(puzzle.solution.best.moves), search.add(puzzle.solution.other.moves)
            if names_a_window(reasons.Comparison(search, *turns, 1).reason().said):
                return search, *turns
    raise LookupError


def test_a_later_move_is_named_only_if_the_coach_would_make_it(monkeypatch):
    search, *turns = about_a_window()
    monkeypatch.setattr(reasons, "would_make", lambda *_: False)
    assert not names_a_window(reasons.Comparison(search, *turns, 1).reason().said)


def test_the_coach_is_asked_at_the_table_where_the_later_move_is_made(monkeypatch):
    search, better, worse = about_a_window()
    links = reasons.Comparison(search, better, worse, 1).case().before
    (move,) = [each.effect.move for each in links if each.effect.move]
    assert would_make(search, better, move, [0, 1, 2])

    def contrary(sight, part):
        then = CoachSearch.at(search, sight, part)
        assert move in sight.legal
        then.ranking.reverse()
        return then

    monkeypatch.setattr(search, "at", contrary)
    assert not would_make(search, better, move, [0, 1, 2])
