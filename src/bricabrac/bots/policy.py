"""The levels that do not search: `random`, `easy` and `normal`."""

import math
from typing import Any

from bricabrac.engine import kernel
from bricabrac.engine.scratch import CHOICES, Scratch, below, by_weight, uniform
from bricabrac.jit import Box, compiled

RANDOM, EASY, NORMAL, HARD = -3, -2, -1, 0  # a positive level is a number of simulations
# A beginner sees what `normal` sees, but misjudges each move by about this much.
EASY_BLUR = 0.9


def rate_moves(s: Any, seat: int, scratch: Scratch, weights: Any) -> None:
    """Give each move on the scratch a rating, from what the seat knows.

    The best is played. Where moves are sealed, the ratings are the log odds of a mixed strategy.
    """
    raise NotImplementedError


@compiled
def to_mix(scratch: Scratch) -> None:
    """Turn the ratings on the scratch into probabilities."""
    top, total = scratch.weights[0], 0.0
    for i in range(scratch.count):
        top = max(top, scratch.weights[i])
    for i in range(scratch.count):
        scratch.weights[i] = math.exp(scratch.weights[i] - top)
        total += scratch.weights[i]
    for i in range(scratch.count):
        scratch.weights[i] /= total


@compiled
def heuristic_move(s: Any, seat: int, scratch: Scratch, weights: Any, blur: float) -> int:
    kernel.list_moves(s, scratch)
    if scratch.count == 1:
        return int(scratch.moves[0])
    rate_moves(s, seat, scratch, weights)
    if blur:
        for i in range(scratch.count):
            scratch.weights[i] -= blur * math.log(-math.log(uniform(scratch, CHOICES) + 1e-300))
    if kernel.is_sealed(s):
        to_mix(scratch)
        return by_weight(scratch, uniform(scratch, CHOICES))
    best = 0
    for i in range(1, scratch.count):
        if scratch.weights[i] > scratch.weights[best]:
            best = i
    return int(scratch.moves[best])


@compiled
def random_move(s: Any, scratch: Scratch) -> int:
    kernel.list_moves(s, scratch)
    return int(scratch.moves[below(scratch, CHOICES, scratch.count)])


@compiled
def quick_move(known: Box, seat: int, level: int, scratches: Box, weights: Box) -> int:
    if level == RANDOM:
        return random_move(known[0], scratches[0])
    blur = EASY_BLUR if level == EASY else 0.0
    return heuristic_move(known[0], seat, scratches[0], weights[0], blur)
