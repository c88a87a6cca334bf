"""How `normal` fills its safe."""

from bricabrac.engine.scratch import Scratch
from bricabrac.games.klunker.bot.prospects import is_hopeless, pay_from, time_left
from bricabrac.games.klunker.bot.weights import CROWDED, Weights
from bricabrac.games.klunker.rules import kinds_in_safe, payout
from bricabrac.games.klunker.state import KEEP, KINDS, SET_SIZE, State
from bricabrac.jit import compiled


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
