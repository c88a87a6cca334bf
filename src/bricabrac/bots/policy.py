"""The levels that do not search: `random`, `easy` and `normal`."""

import math
from typing import Any

from bricabrac.engine import kernel
from bricabrac.engine.scratch import WHIM, Desk, below, by_weight, uniform
from bricabrac.jit import Box, compiled

RANDOM, EASY, NORMAL, HARD = -3, -2, -1, 0  # a positive level is a number of simulations
# A beginner sees what `normal` sees, but misjudges each move by about this much.
EASY_BLUR = 0.9


def rate_moves(s: Any, seat: int, desk: Desk, taste: Any) -> None:
    """Give each move on the desk a rating, from what the seat knows.

    The best is played. Where moves are sealed, the ratings are the log odds of a mixed strategy.
    """
    raise NotImplementedError


@compiled
def to_mix(desk: Desk) -> None:
    """Turn the ratings on the desk into probabilities."""
    top, total = desk.weights[0], 0.0
    for i in range(desk.count):
        top = max(top, desk.weights[i])
    for i in range(desk.count):
        desk.weights[i] = math.exp(desk.weights[i] - top)
        total += desk.weights[i]
    for i in range(desk.count):
        desk.weights[i] /= total


@compiled
def heuristic_move(s: Any, seat: int, desk: Desk, taste: Any, blur: float) -> int:
    kernel.list_moves(s, desk)
    if desk.count == 1:
        return int(desk.moves[0])
    rate_moves(s, seat, desk, taste)
    if blur:
        for i in range(desk.count):
            desk.weights[i] -= blur * math.log(-math.log(uniform(desk, WHIM) + 1e-300))
    if kernel.is_sealed(s):
        to_mix(desk)
        return by_weight(desk, uniform(desk, WHIM))
    best = 0
    for i in range(1, desk.count):
        if desk.weights[i] > desk.weights[best]:
            best = i
    return int(desk.moves[best])


@compiled
def random_move(s: Any, desk: Desk) -> int:
    kernel.list_moves(s, desk)
    return int(desk.moves[below(desk, WHIM, desk.count)])


@compiled
def quick_move(known: Box, seat: int, level: int, desks: Box, tastes: Box) -> int:
    if level == RANDOM:
        return random_move(known[0], desks[0])
    blur = EASY_BLUR if level == EASY else 0.0
    return heuristic_move(known[0], seat, desks[0], tastes[0], blur)
