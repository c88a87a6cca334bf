"""A seat's view as numbers, for learning."""

from typing import Any

import numpy as np

from bricabrac.engine import kernel
from bricabrac.engine.scratch import Scratch
from bricabrac.jit import Box, Floats, Ints, Records, compiled, copy_head

VERSION = 1  # of the observations. A layout is never changed: a new one gets a new number
HIGHEST = 4000.0


def encode(known: Any, seat: int, observation: Any) -> None:
    """Fill in a blank observation from what the seat knows."""
    raise NotImplementedError


def flat(observations: Records) -> Floats:
    """Observations as rows of numbers, in the same memory."""
    return observations.view(np.float32).reshape(len(observations), -1)


@compiled
def write_observation(
    s: Any, seat: int, known: Any, scratch: Scratch, observation: Any, mask: Ints
) -> None:
    kernel.observe(s, seat, known)
    copy_head(observation, observation, 0)
    encode(known, seat, observation)
    mask[:] = 0
    if kernel.actors(known) >> seat & 1:
        kernel.list_moves(known, scratch)
        for i in range(scratch.count):
            mask[scratch.moves[i]] = 1


@compiled
def observe_one(state: Box, seat: int, known: Box, scratches: Box, out: Box, mask: Ints) -> None:
    write_observation(state[0], seat, known[0], scratches[0], out[0], mask)
