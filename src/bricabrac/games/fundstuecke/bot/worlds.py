"""Worlds that fit what a seat has seen of a game of Fundstücke. Only sealed picks are unknown."""

from bricabrac.engine.scratch import CHOICES, Scratch, below
from bricabrac.engine.steps import MOVE_MASK, seat_and_move
from bricabrac.games.fundstuecke.bot.heuristic import Weights
from bricabrac.games.fundstuecke.rules import clear_picks, is_resting
from bricabrac.games.fundstuecke.state import CARDS, PICK, PICKS, SEALED_PICK, THIEF, State
from bricabrac.jit import Box, Ints, Records, compiled, copy


@compiled
def imagine(
    known: State,
    seat: int,
    steps: Ints,
    scratch: Scratch,
    worlds: Records,
    weights: Weights,
    networks: Box | None,
    reading: bool,
) -> None:
    for world in worlds:
        copy(known, world)
        if known.phase == PICKS:
            clear_picks(world)  # so that it cannot matter who has picked already
    # The stream is restored below, so that later luck cannot depend on who has picked already.
    stream = scratch.streams[CHOICES]
    for i in range(len(steps)):
        if steps[i] & MOVE_MASK == SEALED_PICK:
            lowest = THIEF + is_resting(known, seat_and_move(steps[i])[0])
            steps[i] += PICK + lowest + below(scratch, CHOICES, CARDS - lowest) - SEALED_PICK
    scratch.streams[CHOICES] = stream
