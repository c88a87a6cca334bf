"""A thread's working memory in compiled code: a list of options, and random streams."""

from typing import Annotated, Protocol

import numpy as np

from bricabrac.jit import Box, Floats, Ints, Long, compiled, layout

MAX_SEATS = 6
MAX_OPTIONS = 120
# Draws and bots' whims come from separate streams, so that one deal can be played many ways.
LUCK, WHIM = 0, 1


class Desk(Protocol):
    count: Long
    moves: Annotated[Ints, "i2", MAX_OPTIONS]
    weights: Annotated[Floats, "f8", MAX_OPTIONS]
    notes: Annotated[Floats, "f8", 64]  # for a heuristic's or a value's working
    streams: Annotated[Ints, "u8", 2]
    effort: Long  # work done, in units that do not depend on the machine


DESK = layout(Desk)


def new_desk(seed: int = 0) -> Box:
    desk = np.zeros(1, DESK)
    desk["streams"] = seed % 2**64, ~seed % 2**64
    return desk


@compiled
def offer(desk: Desk, move: int) -> None:
    desk.moves[desk.count] = move
    desk.count += 1


@compiled
def offer_draw(desk: Desk, outcome: int, copies: int) -> None:
    if copies > 0:
        desk.weights[desk.count] = copies
        offer(desk, outcome)


@compiled
def scramble(value: int) -> np.uint64:
    """The output function of SplitMix64."""
    z = np.uint64(value)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


@compiled
def uniform(desk: Desk, stream: int) -> float:
    desk.streams[stream] += np.uint64(0x9E3779B97F4A7C15)
    return float(scramble(desk.streams[stream]) >> np.uint64(11)) * 2.0**-53


@compiled
def below(desk: Desk, stream: int, limit: int) -> int:
    return int(uniform(desk, stream) * limit)


@compiled
def reseed(desk: Desk, stream: int, seed: int, index: int) -> None:
    desk.streams[stream] = scramble(int(scramble(seed) >> np.uint64(2)) + 2 * index + stream)


@compiled
def by_weight(desk: Desk, point: float) -> int:
    """The option at `point`, from 0 to 1, when the options' weights are laid end to end."""
    total = 0.0
    for i in range(desk.count):
        total += desk.weights[i]
    left = point * total
    for i in range(desk.count - 1):
        left -= desk.weights[i]
        if left < 0:
            return int(desk.moves[i])
    return int(desk.moves[desk.count - 1])
