"""What the coach counts in a simulation of Klunker."""

from bricabrac.engine.scratch import MAX_SEATS
from bricabrac.games.klunker.state import BANK, BUY, BUYING, KEEP, KINDS, SET_SIZE, State
from bricabrac.jit import Ints, compiled

PAID = 0  # by seat: its money from sets
BUYING_TURNS = PAID + MAX_SEATS
SETS = BUYING_TURNS + MAX_SEATS  # by seat and kind
BOUGHT = SETS + MAX_SEATS * KINDS  # by buyer and seller: windows
PAID_BY_WINDOW = BOUGHT + MAX_SEATS * MAX_SEATS  # and the sets' money that they brought at once


@compiled
def tally(before: State, after: State, seat: int, move: int, counts: Ints) -> None:
    if not KEEP <= move < BANK:
        return
    paid = 0
    for kind in range(KINDS):
        money = after.paid_out[kind] - before.paid_out[kind]
        back = after.deck[kind] - before.deck[kind]
        counts[SETS + seat * KINDS + kind] += (money + back) // SET_SIZE
        paid += money
    counts[PAID + seat] += paid
    counts[BUYING_TURNS + seat] += before.phase == BUYING
    if move >= BUY:
        counts[BOUGHT + seat * MAX_SEATS + move - BUY] += 1
        counts[PAID_BY_WINDOW + seat * MAX_SEATS + move - BUY] += paid
