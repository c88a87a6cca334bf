"""How a seat stands at the end of a round of Fundstücke, as inputs for `hard`'s network."""

import math

from bricabrac.games.fundstuecke.bot.heuristic import goods_to_fetch, premium
from bricabrac.games.fundstuecke.rules import goods_lacking, score, wins_tie
from bricabrac.games.fundstuecke.state import CAMERA, GOODS, State
from bricabrac.jit import Floats, compiled

LEAD, LATE_LEAD, LATE_OVER_BEST, ORDERS_LEFT, URGENCY, PLAYERS, ROBS_ANYONE = range(7)
LOWER_TOKENS, WINS_TIES, TOKEN, PILE, OPEN_ORDERS = range(7, 12)
STOCK = 12  # the first of five inputs, one for each good
STOCK_VALUE, KINDS_HELD, PAIRS_HELD, HAS_CAMERA, BAG = range(17, 22)
BEST_BY_LACK = 22  # the first of five inputs, for orders that lack 0 to 4 goods
BY_NEARNESS, BEST_IN_PILE, NEAR_ORDERS, ALL_ORDERS, LATE_STOCK = range(27, 32)


@compiled
def describe(s: State, seat: int, features: Floats) -> None:
    x = features
    best = total = stronger = 0
    for other in range(s.players):
        if other != seat:
            theirs = score(s, other)
            best, total = max(best, theirs), total + theirs
            stronger += wins_tie(s, other, seat)
    own, urgency = score(s, seat), 1 / math.sqrt(1 + s.orders_left)
    lead = own - total / (s.players - 1)
    x[LEAD], x[LATE_LEAD] = lead / 25, lead * urgency / 8
    x[LATE_OVER_BEST] = (own - best) * urgency / 8
    x[ORDERS_LEFT], x[URGENCY] = s.orders_left / 12, 2 * urgency
    x[PLAYERS], x[ROBS_ANYONE] = (s.players - 4.5) / 1.5, s.robs_anyone
    x[LOWER_TOKENS], x[WINS_TIES], x[TOKEN] = stronger / 2, stronger == 0, s.tokens[seat] / 3
    x[PILE], x[OPEN_ORDERS] = s.pile_size / s.players, s.open_count / 4
    for good in range(GOODS):
        held = s.stocks[seat, good]
        x[STOCK + good] = held / 2
        x[STOCK_VALUE] += held * s.values[good] / 12
        x[KINDS_HELD] += (held > 0) / 2
        x[PAIRS_HELD] += (held > 1) / 2
    x[HAS_CAMERA], x[BAG] = s.stocks[seat, CAMERA] > 0, s.bag_size / 15
    for i in range(s.open_count):
        order = s.open_orders[i]
        lacking, gain = goods_lacking(s, seat, order), premium(s, order) / 8
        near = min(lacking, 4)
        x[BEST_BY_LACK + near] = max(x[BEST_BY_LACK + near], gain)
        x[BY_NEARNESS] += gain / (1 + lacking)
        if goods_to_fetch(s, seat, order, False) <= 3:
            x[BEST_IN_PILE] = max(x[BEST_IN_PILE], gain)
        if lacking <= 2:
            x[NEAR_ORDERS] += gain / 2
        x[ALL_ORDERS] += gain / 4
    x[LATE_STOCK] = x[STOCK_VALUE] * urgency * 2
