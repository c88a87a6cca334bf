"""What the coach counts in a simulation of Klunker."""

from bricabrac.engine.scratch import MAX_SEATS
from bricabrac.games.klunker.state import (
    BANK,
    BUY,
    BUYING,
    KEEP,
    KINDS,
    PASS,
    SAFES,
    SET_SIZE,
    State,
)
from bricabrac.jit import Ints, compiled

PAID = 0  # by seat and kind: the money from sets
BUYING_TURNS = PAID + MAX_SEATS * KINDS  # by seat: its turns to buy
PLACE = BUYING_TURNS + MAX_SEATS  # by seat: its place in the order of buying, from 1
SETS = PLACE + MAX_SEATS  # by seat and kind: the sets cashed
BOUGHT = SETS + MAX_SEATS * KINDS  # by buyer and seller: the windows bought


@compiled
def tally(before: State, after: State, seat: int, move: int, counts: Ints) -> None:
    if not KEEP <= move < BANK:
        return
    for kind in range(KINDS):
        money = after.paid_out[kind] - before.paid_out[kind]
        back = after.deck[kind] - before.deck[kind]
        counts[SETS + seat * KINDS + kind] += (money + back) // SET_SIZE
        counts[PAID + seat * KINDS + kind] += money
    counts[BUYING_TURNS + seat] += before.phase == BUYING
    if move == PASS and before.phase == SAFES:
        counts[PLACE + seat] += after.passes
    if move >= BUY:
        counts[BOUGHT + seat * MAX_SEATS + move - BUY] += 1
