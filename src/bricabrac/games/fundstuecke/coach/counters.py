"""What the coach counts in a simulation of Fundstücke."""

from bricabrac.engine.scratch import MAX_SEATS
from bricabrac.games.fundstuecke.state import DONE, GOODS, PICKS, STEAL, TAKE, State
from bricabrac.jit import Ints, compiled

WENT_OUT = 0  # by seat: whether it went out
CARD = WENT_OUT + MAX_SEATS  # by seat: the card that it picked
LOOT = CARD + MAX_SEATS  # by thief and victim: the value of the stolen goods
BEATEN = LOOT + MAX_SEATS * MAX_SEATS  # by loser and winner: the ties that were lost


@compiled
def tally(before: State, after: State, seat: int, move: int, counts: Ints) -> None:
    if before.phase == PICKS and after.phase != PICKS:
        for loser in range(after.players):
            counts[CARD + loser] += after.picks[loser]
            winner = after.drivers[after.picks[loser]]
            counts[BEATEN + loser * MAX_SEATS + winner] += winner != loser
    elif STEAL <= move < TAKE:
        victim, good = divmod(move - STEAL, GOODS)
        counts[LOOT + seat * MAX_SEATS + victim] += before.values[good]
    elif move == DONE:
        counts[WENT_OUT + seat] += 1
