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
    keep_collected: Float
    keep_by_copies: Annotated[Floats, "f8", 4]
    keep_new_kind: Annotated[Floats, "f8", CROWDED + 1]  # by the kinds in the safe
    keep_precious: Float
    keep_on_sale: Float
    keep_spoils_set: Float
    keep_completes: Float
    keep_too_late: Float
    safe_by_copies: Annotated[Floats, "f8", SET_SIZE - 1]
    safe_precious: Float
    safe_in_hand: Float
    safe_kinds: Annotated[Floats, "f8", CROWDED + 1]
    buy_price: Float
    buy_own: Float
    buy_pass: Float


WEIGHTS = layout(Weights)


@compiled
def time_left(s: State) -> float:
    """From 0 in the last round to 1 when two or more will follow."""
    needed = cards_needed(s) if s.phase == BUYING else max(cards_needed(s), 3 * s.players)
    spare = s.deck_size - needed
    return 0.0 if spare < 0 else min(1.0, 0.6 + 0.1 * spare / s.players)


@compiled
def rate_show(s: State, seat: int, kind: int, weights: Weights) -> float:
    copies = min(s.hands[seat, kind] + s.safes[seat, kind], SET_SIZE)
    size = window_size(s, seat)
    wanted = 0
    for other in range(s.players):
        if other != seat:
            wanted = max(wanted, s.safes[other, kind])
    return float(
        (weights.show_more if s.shown else weights.show_first)
        + weights.show_by_copies[copies - 1]
        + weights.show_collected * (s.safes[seat, kind] > 0)
        + weights.show_matching * (s.windows[seat, kind] > 0)
        + weights.show_precious * s.full_price[kind]
        + weights.show_wanted * (wanted > 0)
        + weights.show_gift * (wanted + s.windows[seat, kind] + 1 >= SET_SIZE)
        + weights.show_window_size * min(size, SET_SIZE)
    )


@compiled
def rate_keeps(s: State, seat: int, scratch: Scratch, weights: Weights) -> None:
    kinds = kinds_in_safe(s, seat)
    set_in_reach = False
    for kind in range(KINDS):
        held = s.safes[seat, kind]
        set_in_reach |= held > 0 and held + s.hands[seat, kind] >= SET_SIZE
    too_late = time_left(s) == 0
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
        if held:
            rating += weights.keep_collected + weights.keep_completes * (held + 1 == SET_SIZE)
        else:
            rating += weights.keep_new_kind[min(kinds, CROWDED)]
            rating += weights.keep_spoils_set * set_in_reach
        scratch.weights[i] = rating
    scratch.weights[scratch.count - 1] = 0  # the pass


@compiled
def worth_with(s: State, seat: int, seller: int, later: float, weights: Weights) -> float:
    """What a seat's safe pays now and promises later, with a window added, or with -1 none."""
    kinds = 0
    for kind in range(KINDS):
        kinds += s.safes[seat, kind] + (s.windows[seller, kind] if seller >= 0 else 0) > 0
    paid, promise, kinds_left = 0, 0.0, 0
    for kind in range(KINDS):
        copies = s.safes[seat, kind] + (s.windows[seller, kind] if seller >= 0 else 0)
        while copies >= SET_SIZE:
            copies -= SET_SIZE
            paid += payout(s, kind, kinds)
        if copies:
            kinds_left += 1
            promise += weights.safe_by_copies[copies - 1]
            promise += weights.safe_precious * s.full_price[kind] * copies
            promise += weights.safe_in_hand * min(s.hands[seat, kind], SET_SIZE - copies)
    return float(paid + later * (promise + weights.safe_kinds[min(kinds_left, CROWDED)]))


@compiled
def rate_buys(s: State, seat: int, scratch: Scratch, weights: Weights) -> None:
    later = time_left(s)
    for i in range(scratch.count):
        if scratch.moves[i] == PASS:
            scratch.weights[i] = worth_with(s, seat, -1, later, weights) + weights.buy_pass
        else:
            seller = scratch.moves[i] - BUY
            price = weights.buy_own if seller == seat else weights.buy_price - WINDOW_PRICE
            scratch.weights[i] = worth_with(s, seat, seller, later, weights) + price


@compiled
def rate_moves(s: State, seat: int, scratch: Scratch, weights: Weights) -> None:
    scratch.effort += scratch.count
    if s.phase == BUYING:
        rate_buys(s, seat, scratch, weights)
    elif s.phase == WINDOWS:
        for i in range(scratch.count):
            move = scratch.moves[i]
            scratch.weights[i] = 0 if move == DONE else rate_show(s, seat, move - SHOW, weights)
    else:
        rate_keeps(s, seat, scratch, weights)
