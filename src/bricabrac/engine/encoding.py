"""A seat's view as numbers, for learning."""

import numpy as np

from bricabrac.engine.contract import Rulebook, State
from bricabrac.engine.kernel import rules
from bricabrac.engine.measures import lab
from bricabrac.engine.scratch import Scratch
from bricabrac.errors import BricabracError
from bricabrac.jit import Box, Floats, Ints, Layout, Records, compiled, copy_head

VERSION = 1  # of the observations' layout. A layout never changes: a new one gets a new number
HIGHEST = 4000.0  # the upper bound of the observation spaces


def observation_of(book: Rulebook) -> Layout:
    if book.lab is None:
        raise BricabracError(f"{book.title} has no observations, so it cannot be an environment")
    return book.lab.OBSERVATION


def flat(observations: Records) -> Floats:
    """Observations as rows of numbers, in the same memory."""
    return observations.view(np.float32).reshape(len(observations), -1)


@compiled
def write_observation(
    s: State, seat: int, known: State, scratch: Scratch, observation: object, mask: Ints
) -> None:
    rules.observe(s, seat, known)
    copy_head(observation, observation, 0)
    lab.encode(known, seat, observation)
    mask[:] = 0
    if rules.actors(known) >> seat & 1:
        rules.list_moves(known, seat, scratch)
        for i in range(scratch.count):
            mask[scratch.moves[i]] = 1


@compiled
def observe_one(state: Box, seat: int, known: Box, scratches: Box, out: Box, mask: Ints) -> None:
    write_observation(state[0], seat, known[0], scratches[0], out[0], mask)
