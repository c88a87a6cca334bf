"""How a seat stands at the end of a round of Klunker, as inputs for `hard`'s network."""

import math

from bricabrac.games.klunker.rules import cards_needed, kinds_in_safe, window_size
from bricabrac.games.klunker.state import KINDS, SET_SIZE, State
from bricabrac.jit import Floats, compiled

LEAD, LATE_LEAD, OVER_RICHEST, ROUNDS, URGENCY, SPARE, PLAYERS, PASS_ANY_TIME = range(8)
BROKE, SAFE_KINDS, STARTS, PLACE, HAND, WINDOW, SINGLES, PAIRS, TRIPLES = range(8, 17)
STILL_COMING, DEAD_KINDS, MATCHES_IN_HAND, MATCHES_IN_WINDOW, CONTESTED = range(17, 22)
NEW_KINDS, NEW_PAIRS, SETS_IN_HAND, SETS_OWNED, SETS_ON_SALE, GIFTS, STRAYS = range(22, 29)
PRECIOUS_HELD, PRECIOUS_OWNED, PRECIOUS_COMING = range(29, 32)


@compiled
def describe(s: State, seat: int, features: Floats) -> None:
    x, richest, total = features, 0, 0
    for other in range(s.players):
        if other != seat:
            richest = max(richest, s.money[other])
            total += s.money[other]
    spare = s.deck_size - cards_needed(s)
    rounds = spare / (4.5 * s.players)
    urgency = 1 / math.sqrt(1 + rounds)
    lead, kinds = s.money[seat] - total / (s.players - 1), kinds_in_safe(s, seat)
    x[LEAD], x[LATE_LEAD] = lead / 3, lead * urgency / 2
    x[OVER_RICHEST] = (s.money[seat] - richest) / 3
    x[ROUNDS], x[URGENCY], x[SPARE] = rounds / 2, urgency, min(spare / s.players, 6) / 3
    x[PLAYERS], x[PASS_ANY_TIME] = s.players - 4, s.pass_any_time
    x[BROKE], x[SAFE_KINDS] = s.money[seat] == 0, min(kinds, 4) / 2
    place = (seat - s.start_seat + s.players) % s.players
    x[STARTS], x[PLACE] = place == 0, place / s.players
    x[HAND], x[WINDOW] = s.hand_sizes[seat] / 3, window_size(s, seat) / 3
    for kind in range(KINDS):
        held, in_hand, shown = s.safes[seat, kind], s.hands[seat, kind], s.windows[seat, kind]
        own = held + in_hand + shown
        coming = min(s.deck[kind], 8) / 4
        on_sale = wanted = 0
        for other in range(s.players):
            if other != seat:
                on_sale = max(on_sale, s.windows[other, kind])
                wanted = max(wanted, s.safes[other, kind])
        if held:
            x[SINGLES + held - 1] += 1
            x[STILL_COMING] += coming * held / 3
            x[DEAD_KINDS] += held + in_hand + s.deck[kind] + on_sale < SET_SIZE
            x[MATCHES_IN_HAND] += min(in_hand, SET_SIZE - held) / 2
            x[MATCHES_IN_WINDOW] += min(shown, SET_SIZE - held) / 2
            x[CONTESTED] += wanted / 3
        elif in_hand:
            x[NEW_KINDS] += 0.5
            x[NEW_PAIRS] += in_hand * (in_hand - 1) / 4
        x[SETS_IN_HAND] += held + in_hand >= SET_SIZE
        x[SETS_OWNED] += own >= SET_SIZE
        x[SETS_ON_SALE] += held + in_hand < SET_SIZE <= held + in_hand + on_sale
        x[GIFTS] += shown > 0 and wanted + shown >= SET_SIZE
        x[STRAYS] += shown > 0 and not held
        if s.full_price[kind]:
            x[PRECIOUS_HELD] = held / 2
            x[PRECIOUS_OWNED] = min(own, SET_SIZE) ** 2 / 8
            x[PRECIOUS_COMING] = own * coming / 2
