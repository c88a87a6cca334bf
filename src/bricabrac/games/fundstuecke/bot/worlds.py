"""Worlds that fit what a seat has seen of a game of Fundstücke. Only sealed picks are unknown."""

from bricabrac.bots import search_state as study
from bricabrac.engine.kernel import MOVE_MASK
from bricabrac.engine.scratch import WHIM, Desk, below
from bricabrac.games.fundstuecke.bot.heuristic import Taste
from bricabrac.games.fundstuecke.rules import clear_picks
from bricabrac.games.fundstuecke.state import CARDS, PICK, PICKS, SEALED_PICK, STATE, State
from bricabrac.jit import Ints, Records, compiled, copy, provides


@provides(study.imagine, STATE)
@compiled
def imagine(
    known: State, seat: int, steps: Ints, desk: Desk, worlds: Records, taste: Taste, reading: bool
) -> None:
    for world in worlds:
        copy(known, world)
        if known.phase == PICKS:
            clear_picks(world)  # so that it cannot matter who has picked already
    stream = desk.streams[WHIM]  # put back below, for the same reason
    for i in range(len(steps)):
        if steps[i] & MOVE_MASK == SEALED_PICK:
            steps[i] += PICK + below(desk, WHIM, CARDS) - SEALED_PICK
    desk.streams[WHIM] = stream
