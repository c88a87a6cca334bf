"""How a seat stands at the end of a round of Klunker, as the network's inputs."""

import math

from bricabrac.bots import value
from bricabrac.bots.search_state import FEATURES, Study
from bricabrac.games.klunker.rules import cards_needed, kinds_in_safe, window_size
from bricabrac.games.klunker.state import KINDS, SET_SIZE, STATE, State
from bricabrac.jit import compiled, provides


@provides(value.describe, STATE)
@compiled
def describe(s: State, seat: int, study: Study) -> None:
    x = study.features
    for i in range(FEATURES):
        x[i] = 0
    richest = total = 0
    for other in range(s.players):
        if other != seat:
            richest = max(richest, s.money[other])
            total += s.money[other]
    spare = s.deck_size - cards_needed(s)
    rounds = spare / (4.5 * s.players)
    urgency = 1 / math.sqrt(1 + rounds)
    lead, kinds = s.money[seat] - total / (s.players - 1), kinds_in_safe(s, seat)
    x[0], x[1], x[2] = lead / 3, lead * urgency / 2, (s.money[seat] - richest) / 3
    x[3], x[4], x[5] = rounds / 2, urgency, min(spare / s.players, 6) / 3
    x[6], x[7] = s.players - 4, s.pass_any_time
    x[8], x[9] = s.money[seat] == 0, min(kinds, 4) / 2
    place = (seat - s.start_seat + s.players) % s.players
    x[10], x[11] = place == 0, place / s.players
    x[12], x[13] = s.hand_sizes[seat] / 3, window_size(s, seat) / 3
    for kind in range(KINDS):
        held, in_hand = s.safes[seat, kind], s.hands[seat, kind]
        own = held + in_hand + s.windows[seat, kind]
        coming = min(s.deck[kind], 8) / 4
        on_sale = wanted = 0
        for other in range(s.players):
            if other != seat:
                on_sale = max(on_sale, s.windows[other, kind])
                wanted = max(wanted, s.safes[other, kind])
        if held:
            x[13 + held] += 1
            x[17] += coming * held / 3
            x[18] += held + in_hand + s.deck[kind] + on_sale < SET_SIZE
            x[19] += min(in_hand, SET_SIZE - held) / 2
            x[20] += min(s.windows[seat, kind], SET_SIZE - held) / 2
            x[21] += wanted / 3
        elif in_hand:
            x[22] += 0.5
            x[23] += in_hand * (in_hand - 1) / 4
        x[24] += held + in_hand >= SET_SIZE
        x[25] += own >= SET_SIZE
        x[26] += held + in_hand < SET_SIZE <= held + in_hand + on_sale
        x[27] += s.windows[seat, kind] > 0 and wanted + s.windows[seat, kind] >= SET_SIZE
        x[28] += s.windows[seat, kind] > 0 and not held
        if s.full_price[kind]:
            x[29], x[30], x[31] = held / 2, min(own, SET_SIZE) ** 2 / 8, own * coming / 2
