"""What the coach counts in a simulation of Fundstücke."""

from bricabrac.engine.scratch import MAX_SEATS
from bricabrac.games.fundstuecke.state import DELIVER, DONE, GOODS, PICKS, STEAL, TAKE, State
from bricabrac.jit import Ints, compiled

WENT_OUT = 0  # by seat
FETCHED = WENT_OUT + MAX_SEATS  # by seat and good: loaded, or stolen by it
LOST = FETCHED + MAX_SEATS * GOODS  # by seat and good: stolen from it
LOOT = LOST + MAX_SEATS * GOODS  # by thief and victim: the goods' value
BEATEN = LOOT + MAX_SEATS * MAX_SEATS  # in a tie, by loser and winner


@compiled
def tally(before: State, after: State, seat: int, move: int, counts: Ints) -> None:
    if before.phase == PICKS and after.phase != PICKS:
        for loser in range(after.players):
            winner = after.drivers[after.picks[loser]]
            counts[BEATEN + loser * MAX_SEATS + winner] += winner != loser
    elif STEAL <= move < TAKE:
        victim, good = divmod(move - STEAL, GOODS)
        counts[FETCHED + seat * GOODS + good] += 1
        counts[LOST + victim * GOODS + good] += 1
        counts[LOOT + seat * MAX_SEATS + victim] += before.values[good]
    elif TAKE <= move < DELIVER:
        counts[FETCHED + seat * GOODS + move - TAKE] += 1
    elif move == DONE:
        counts[WENT_OUT + seat] += 1
