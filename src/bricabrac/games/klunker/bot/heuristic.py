"""How `normal` plays Klunker: a rating for each legal move. `weights.json` holds the weights."""

from typing import Annotated, Protocol

from bricabrac.engine.scratch import Scratch
from bricabrac.games.klunker.rules import cards_needed, kinds_in_safe, payout, window_size
from bricabrac.games.klunker.state import (
    BUY,
    BUYING,
    DONE,
    KEEP,
    KINDS,
    PASS,
    SET_SIZE,
    SHOW,
    WINDOW_PRICE,
    WINDOWS,
    State,
)
from bricabrac.jit import Float, Floats, compiled, layout

CROWDED = 4  # kinds in a safe beyond which the ratings no longer differ


class Weights(Protocol):
    show_first: Float
    show_more: Float
    show_by_copies: Annotated[Floats, "f8", 4]  # of the kind in hand and safe together
    show_collected: Float
    show_matching: Float
    show_precious: Float
    show_wanted: Float
    show_gift: Float
    show_window_size: Float
    show_overflow: Float  # for each card in the window beyond a set's worth
    show_mixing: Float  # for each kind in a window that lacks this one
    show_own_set: Float
    show_by_hand: Float  # for each card that is left in it
    show_hopeless: Float
    show_last_round: Float
    keep_collected: Float
    keep_by_copies: Annotated[Floats, "f8", 4]
    keep_new_kind: Annotated[Floats, "f8", CROWDED + 1]  # by the kinds in the safe
    keep_precious: Float
    keep_on_sale: Float
    keep_spoils_set: Float
    keep_completes: Float
    keep_too_late: Float
    keep_by_passes: Annotated[Floats, "f8", 3]  # none so far, some, or all the rivals
    keep_for_window: Float  # for each of the kind in one's own
    keep_nearly_set: Float  # for each in the safe
    keep_set_pay: Float  # for what a set from hand and safe would pay
    keep_sale_pay: Float  # the same with a window's help
    keep_spoils_pay: Float  # of a new kind, when a window would bring money now
    keep_hopeless: Float
    pass_for_pay: Float  # for the most money that a window would bring now
    safe_by_copies: Annotated[Floats, "f8", SET_SIZE - 1]
    safe_by_pay: Annotated[Floats, "f8", SET_SIZE - 1]  # by copies, for what their set would pay
    safe_set_pay: Float  # the same, if the hand has the rest
    safe_hopeless: Float
    safe_precious: Float
    safe_in_hand: Float
    safe_kinds: Annotated[Floats, "f8", CROWDED + 1]
    buy_price: Float
    buy_own: Float
    buy_pass: Float
    buy_from_leader: Float
    buy_denies: Float  # for the most money that the window would bring a later buyer
    end_denies: Float  # the same for all windows
    end_loses_sale: Float  # if its own window would pay a later buyer
    end_by_waiting: Float  # for each later buyer


WEIGHTS = layout(Weights)


@compiled
def time_left(s: State) -> float:
    """From 0 in the last round to 1 when two or more will follow."""
    needed = cards_needed(s) if s.phase == BUYING else max(cards_needed(s), 3 * s.players)
    spare = s.deck_size - needed
    return 0.0 if spare < 0 else min(1.0, 0.6 + 0.1 * spare / s.players)


@compiled
def unseen(s: State, seat: int, kind: int) -> int:
    """In the deck, the rivals' hands and the starting money."""
    count = s.cards[kind] - s.paid_out[kind] - s.hands[seat, kind]
    for other in range(s.players):
        count -= s.windows[other, kind] + s.safes[other, kind]
    return int(count)


@compiled
def is_hopeless(s: State, seat: int, kind: int) -> bool:
    """Whether so few are unseen that a set is unlikely."""
    lacking = SET_SIZE - s.safes[seat, kind] - s.hands[seat, kind]
    return bool(unseen(s, seat, kind) < 2 * lacking)


@compiled
def rate_show(s: State, seat: int, kind: int, weights: Weights) -> float:
    copies = min(s.hands[seat, kind] + s.safes[seat, kind], SET_SIZE)
    size, shown = window_size(s, seat), s.windows[seat, kind]
    wanted = mixed = 0
    for other in range(0 if shown else KINDS):
        mixed += s.windows[seat, other] > 0
    for other in range(s.players):
        if other != seat:
            wanted = max(wanted, s.safes[other, kind])
    return float(
        (weights.show_more if s.shown else weights.show_first)
        + weights.show_by_copies[copies - 1]
        + weights.show_collected * (s.safes[seat, kind] > 0)
        + weights.show_matching * (shown > 0)
        + weights.show_precious * s.full_price[kind]
        + weights.show_wanted * (wanted > 0)
        + weights.show_gift * (wanted + shown + 1 >= SET_SIZE)
        + weights.show_window_size * min(size, SET_SIZE)
        + weights.show_overflow * max(0, size - SET_SIZE)
        + weights.show_mixing * min(mixed, CROWDED)
        + weights.show_own_set * (s.safes[seat, kind] + shown + 1 >= SET_SIZE)
        + weights.show_by_hand * s.hand_sizes[seat] / s.hand_size
        + weights.show_hopeless * is_hopeless(s, seat, kind)
        + weights.show_last_round * (1 - time_left(s))
    )


@compiled
def pay_from(s: State, buyer: int, seller: int) -> int:
    """The money that a window would bring at once, less its price."""
    kinds = most = 0
    for kind in range(KINDS):
        copies = s.safes[buyer, kind] + s.windows[seller, kind]
        kinds, most = kinds + (copies > 0), max(most, copies)
    paid = 0
    for kind in range(KINDS if most >= SET_SIZE else 0):
        sets = (s.safes[buyer, kind] + s.windows[seller, kind]) // SET_SIZE
        paid += sets * payout(s, kind, kinds)
    return max(0, paid - WINDOW_PRICE * (buyer != seller))


@compiled
def rate_keeps(s: State, seat: int, scratch: Scratch, weights: Weights) -> None:
    kinds = kinds_in_safe(s, seat)
    set_in_reach = False
    for kind in range(KINDS):
        held = s.safes[seat, kind]
        set_in_reach |= held > 0 and held + s.hands[seat, kind] >= SET_SIZE
    too_late, pay = time_left(s) == 0, 0
    for seller in range(s.players):
        pay = max(pay, pay_from(s, seat, seller))
    for i in range(scratch.count - 1):
        kind = scratch.moves[i] - KEEP
        held = s.safes[seat, kind]
        copies = min(held + s.hands[seat, kind], SET_SIZE)
        on_sale = 0
        for seller in range(s.players):
            on_sale = max(on_sale, s.windows[seller, kind])
        rating = weights.keep_by_copies[copies - 1] + weights.keep_precious * s.full_price[kind]
        rating += weights.keep_on_sale * (copies < SET_SIZE <= copies + on_sale)
        rating += weights.keep_too_late * (too_late and copies + on_sale < SET_SIZE)
        rating += weights.keep_for_window * min(s.windows[seat, kind], SET_SIZE - 1)
        rating += weights.keep_hopeless * is_hopeless(s, seat, kind)
        if copies + on_sale >= SET_SIZE:
            weight = weights.keep_set_pay if copies == SET_SIZE else weights.keep_sale_pay
            rating += weight * payout(s, kind, kinds + (held == 0)) / 2
        if held:
            rating += weights.keep_nearly_set * held
            rating += weights.keep_collected + weights.keep_completes * (held + 1 == SET_SIZE)
        else:
            rating += weights.keep_new_kind[min(kinds, CROWDED)]
            rating += weights.keep_spoils_set * set_in_reach + weights.keep_spoils_pay * (pay > 0)
        scratch.weights[i] = rating
    is_last = s.passes == s.players - 1
    hurry = 0.0 if is_last else weights.pass_for_pay * min(pay, SET_SIZE)
    scratch.weights[scratch.count - 1] = hurry - weights.keep_by_passes[(s.passes > 0) + is_last]


@compiled
def worth_with(s: State, seat: int, seller: int, later: float, weights: Weights) -> float:
    """What a seat's safe pays now and promises later, with a window added, or with -1 none."""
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


@compiled
def rate_moves(s: State, seat: int, scratch: Scratch, weights: Weights) -> None:
    scratch.effort += 2 * scratch.count + s.players
    if s.phase == BUYING:
        rate_buys(s, seat, scratch, weights)
    elif s.phase == WINDOWS:
        for i in range(scratch.count):
            move = scratch.moves[i]
            scratch.weights[i] = 0 if move == DONE else rate_show(s, seat, move - SHOW, weights)
    else:
        rate_keeps(s, seat, scratch, weights)
