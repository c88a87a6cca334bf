"""How `normal` buys."""

from bricabrac.engine.scratch import Scratch
from bricabrac.games.klunker.bot.prospects import is_hopeless, pay_from, time_left
from bricabrac.games.klunker.bot.weights import CROWDED, Weights
from bricabrac.games.klunker.rules import payout
from bricabrac.games.klunker.state import BUY, KINDS, PASS, SET_SIZE, WINDOW_PRICE, State
from bricabrac.jit import compiled


@compiled
def worth_with(s: State, seat: int, seller: int, later: float, weights: Weights) -> float:
    """What a seat's safe pays now and promises later, with the window of `seller` added.

    A `seller` of -1 adds no window.
    """
    kinds = kinds_left = 0
    for kind in range(KINDS):
        copies = s.safes[seat, kind] + (s.windows[seller, kind] if seller >= 0 else 0)
        kinds, kinds_left = kinds + (copies > 0), kinds_left + (copies % SET_SIZE > 0)
    paid, promise = 0, weights.safe_kinds[min(kinds_left, CROWDED)]
    for kind in range(KINDS):
        copies = s.safes[seat, kind] + (s.windows[seller, kind] if seller >= 0 else 0)
        sets, copies = divmod(copies, SET_SIZE)
        if sets:
            paid += sets * payout(s, kind, kinds)
        if copies:
            lacking, pay = SET_SIZE - copies, payout(s, kind, kinds_left) / 2
            promise += weights.safe_by_copies[copies - 1] + weights.safe_by_pay[copies - 1] * pay
            promise += weights.safe_set_pay * pay * (s.hands[seat, kind] >= lacking)
            promise += weights.safe_precious * s.full_price[kind] * copies
            promise += weights.safe_in_hand * min(s.hands[seat, kind], lacking)
            promise += weights.safe_hopeless * is_hopeless(s, seat, kind)
    return float(paid + later * promise)


@compiled
def pay_to_later_buyer(s: State, seller: int) -> int:
    most = 0
    for place in range(s.purchases + 1, s.players):
        most = max(most, pay_from(s, s.buyers[place], seller))
    return min(most, SET_SIZE)


@compiled
def rate_ending(s: State, seat: int, weights: Weights) -> float:
    denied = 0
    for seller in range(s.players):
        if seller != seat:
            denied = max(denied, pay_to_later_buyer(s, seller))
    return float(
        weights.buy_pass
        + weights.end_denies * denied
        + weights.end_loses_sale * (pay_to_later_buyer(s, seat) > 0)
        + weights.end_by_waiting * (s.players - 1 - s.purchases)
    )


@compiled
def rate_buys(s: State, seat: int, scratch: Scratch, weights: Weights) -> None:
    later = time_left(s)
    for i in range(scratch.count):
        seller = scratch.moves[i] - BUY
        if scratch.moves[i] == PASS:
            rating = worth_with(s, seat, -1, later, weights) + rate_ending(s, seat, weights)
        else:
            rating = worth_with(s, seat, seller, later, weights)
            rating += weights.buy_own if seller == seat else weights.buy_price - WINDOW_PRICE
            rating += weights.buy_denies * pay_to_later_buyer(s, seller)
            rating += weights.buy_from_leader * max(-2, min(2, s.money[seller] - s.money[seat]))
        scratch.weights[i] = rating
