"""How a seat stands at the end of a round of Fundstücke, as the network's inputs."""

import math

from bricabrac.bots import value
from bricabrac.bots.search_state import FEATURES, Study
from bricabrac.games.fundstuecke.bot.heuristic import goods_to_fetch, premium
from bricabrac.games.fundstuecke.rules import goods_lacking, score, wins_tie
from bricabrac.games.fundstuecke.state import CAMERA, GOODS, STATE, State
from bricabrac.jit import compiled, provides


@provides(value.describe, STATE)
@compiled
def describe(s: State, seat: int, study: Study) -> None:
    x = study.features
    for i in range(FEATURES):
        x[i] = 0
    best = total = stronger = 0
    for other in range(s.players):
        if other != seat:
            theirs = score(s, other)
            best, total = max(best, theirs), total + theirs
            stronger += wins_tie(s, other, seat)
    own, urgency = score(s, seat), 1 / math.sqrt(1 + s.orders_left)
    lead = own - total / (s.players - 1)
    x[0], x[1], x[2] = lead / 25, lead * urgency / 8, (own - best) * urgency / 8
    x[3], x[4] = s.orders_left / 12, 2 * urgency
    x[5], x[6] = (s.players - 4.5) / 1.5, s.robs_anyone
    x[7], x[8], x[9] = stronger / 2, stronger == 0, s.tokens[seat] / 3
    x[10], x[11] = s.pile_size / s.players, s.open_count / 4
    for good in range(GOODS):
        held = s.stocks[seat, good]
        x[12 + good] = held / 2
        x[17] += held * s.values[good] / 12
        x[18] += (held > 0) / 2
        x[19] += (held > 1) / 2
    x[20], x[21] = s.stocks[seat, CAMERA] > 0, s.bag_size / 15
    for i in range(s.open_count):
        order = s.open_orders[i]
        lacking, gain = goods_lacking(s, seat, order), premium(s, order) / 8
        near = min(lacking, 4)
        x[22 + near] = max(x[22 + near], gain)
        x[27] += gain / (1 + lacking)
        if goods_to_fetch(s, seat, order, False) <= 3:
            x[28] = max(x[28], gain)
        if lacking <= 2:
            x[29] += gain / 2
        x[30] += gain / 4
    x[31] = x[17] * urgency * 2
