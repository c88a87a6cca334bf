import itertools
import math

import pytest

import bricabrac
from bricabrac.coach.hints import hint
from bricabrac.engine.view import sight_of
from bricabrac.text.phrases import say
from tests.support.games import positions


def views(name, wanted):
    for seed in itertools.count():
        game = bricabrac.new_game(name, 4, seed=seed)
        yield from (view for view in map(game.view, positions(game, seed=seed)) if wanted(view))


def test_a_picks_odds_are_those_of_the_picks_that_the_hint_expects():
    contested = views("fundstuecke", lambda v: v.phase == "picks" and v.tokens[v.seat] > 3)
    for view in itertools.islice(contested, 0, 12, 2):
        found = hint(sight_of(view))
        lower = [
            mix for s, mix in found.expected.items() if view.tokens[s] < view.tokens[view.seat]
        ]
        for advice in found.hints:
            # What all three have in common is said of the first alone.
            remarks = advice.reasons + found.hints[0].reasons
            said = next(each for each in remarks if "percent" in each)
            odds = math.prod(1 - mix[advice.moves[0]] for mix in lower)
            assert abs(said["percent"] - 100 * odds) < 6
            assert "100 times" not in say(said)


def test_an_order_in_hand_is_said_to_be_deliverable():
    def holds_order(view):
        stock, orders = view.stocks[view.seat], view.to_dict()["edition"]["orders"]
        goods = [orders[number - 1]["goods"] for number in view.open_orders]
        return any(all(stock.get(g, 0) >= each.count(g) for g in each) for each in goods)

    view = next(views("fundstuecke", lambda view: view.phase == "picks" and holds_order(view)))
    first = hint(sight_of(view), 2000).hints[0]
    assert "You can then deliver order" in say(first.reasons[-1], view.players)


def test_necklaces_are_said_to_pay_in_full():
    def is_apt(view):
        mixed = set(view.safes[view.seat]) - {"necklace"}
        return view.phase == "safes" and set(view.hand) == {"necklace"} and mixed

    view = next(views("klunker", is_apt))
    (keep,) = [each for each in hint(sight_of(view), 2000).hints if each.moves != ["pass"]]
    assert "necklaces pay the full 4" in say(keep.reasons[-1], view.players)


def test_analyse_gives_the_turns_of_a_hint(game):
    for view in itertools.islice(views(game, lambda view: len(view.legal_moves) > 2), 0, 12, 4):
        hints = hint(sight_of(view), 2000).hints
        found = [(each.moves, each.win_chance) for each in bricabrac.analyse(view, 2000)]
        assert found == [(each.moves, each.win_chance) for each in hints]


def test_analyse_says_that_it_needs_a_view():
    with pytest.raises(bricabrac.BricabracError, match=r"needs a view.*but got: Game"):
        bricabrac.analyse(bricabrac.new_game("klunker", 3))
