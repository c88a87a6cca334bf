"""A thread's working memory in compiled code: a list of options, and random streams."""

from typing import Annotated, Protocol

import numpy as np

from bricabrac.jit import Box, Floats, Ints, Long, compiled, layout

MAX_SEATS = 6
MAX_OPTIONS = 120
# Draws and bots' choices come from separate streams, so that one deal can be played many ways.
DRAWS, CHOICES = 0, 1


class Scratch(Protocol):
    count: Long
    moves: Annotated[Ints, "i2", MAX_OPTIONS]
    weights: Annotated[Floats, "f8", MAX_OPTIONS]
    notes: Annotated[Floats, "f8", 64]  # free space for a bot's intermediate results
    streams: Annotated[Ints, "u8", 2]
    effort: Long  # work done, in units that do not depend on the machine


SCRATCH = layout(Scratch)


def new_scratch(seed: int = 0) -> Box:
    scratch = np.zeros(1, SCRATCH)
    scratch["streams"] = seed % 2**64, ~seed % 2**64
    return scratch


@compiled
def add_option(scratch: Scratch, move: int) -> None:
    scratch.moves[scratch.count] = move
    scratch.count += 1


@compiled
def add_draw(scratch: Scratch, outcome: int, copies: int) -> None:
    if copies > 0:
        scratch.weights[scratch.count] = copies
        add_option(scratch, outcome)


@compiled
def scramble(value: int) -> np.uint64:
    """The output function of SplitMix64."""
    z = np.uint64(np.int64(value))  # plain Python would refuse a negative one
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


@compiled
def uniform(scratch: Scratch, stream: int) -> float:
    scratch.streams[stream] += np.uint64(0x9E3779B97F4A7C15)
    return float(scramble(scratch.streams[stream]) >> np.uint64(11)) * 2.0**-53


@compiled
def below(scratch: Scratch, stream: int, limit: int) -> int:
    return int(uniform(scratch, stream) * limit)


@compiled
def reseed(scratch: Scratch, stream: int, seed: int, index: int) -> None:
    scratch.streams[stream] = scramble(int(scramble(seed) >> np.uint64(2)) + 2 * index + stream)


@compiled
def by_weight(scratch: Scratch, point: float) -> int:
    """The option at `point`, from 0 to 1, when the options' weights are laid end to end."""
    total = 0.0
    for i in range(scratch.count):
        total += scratch.weights[i]
    left = point * total
    for i in range(scratch.count - 1):
        left -= scratch.weights[i]
        if left < 0:
            return int(scratch.moves[i])
    return int(scratch.moves[scratch.count - 1])
