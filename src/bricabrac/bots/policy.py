"""The levels that do not search: `random`, `easy` and `normal`."""

import math
from typing import Protocol, cast

from bricabrac.engine.contract import Bot, State
from bricabrac.engine.kernel import rules
from bricabrac.engine.scratch import CHOICES, Scratch, below, by_weight, uniform
from bricabrac.jit import Box, compiled
from bricabrac.jit.dispatch import dispatcher


class Weights(Protocol):
    """The weights of a game's heuristic. Only the game knows their fields."""


game_bot = cast(Bot[State, Weights], dispatcher(Bot))


@compiled
def count_from_best(scratch: Scratch) -> None:
    """Shift the ratings on the scratch so that the best is 0."""
    best = scratch.weights[0]
    for i in range(scratch.count):
        best = max(best, scratch.weights[i])
    for i in range(scratch.count):
        scratch.weights[i] -= best


@compiled
def to_mix(scratch: Scratch) -> None:
    """Turn the ratings on the scratch into probabilities."""
    count_from_best(scratch)
    total = 0.0
    for i in range(scratch.count):
        scratch.weights[i] = math.exp(scratch.weights[i])
        total += scratch.weights[i]
    for i in range(scratch.count):
        scratch.weights[i] /= total


@compiled
def best_move(scratch: Scratch) -> int:
    best = 0
    for i in range(1, scratch.count):
        if scratch.weights[i] > scratch.weights[best]:
            best = i
    return int(scratch.moves[best])


@compiled
def heuristic_move(s: State, seat: int, scratch: Scratch, weights: Weights, blur: float) -> int:
    rules.list_moves(s, seat, scratch)
    if scratch.count == 1:
        return int(scratch.moves[0])
    game_bot.rate_moves(s, seat, scratch, weights)
    if blur:
        for i in range(scratch.count):
            scratch.weights[i] -= blur * math.log(-math.log(uniform(scratch, CHOICES) + 1e-300))
    if rules.is_sealed(s):
        to_mix(scratch)
        return by_weight(scratch, uniform(scratch, CHOICES))
    return best_move(scratch)


@compiled
def random_move(s: State, seat: int, scratch: Scratch) -> int:
    rules.list_moves(s, seat, scratch)
    return int(scratch.moves[below(scratch, CHOICES, scratch.count)])


# The entry points from Python.


@compiled
def choose_at_random(known: Box, seat: int, scratches: Box) -> int:
    return random_move(known[0], seat, scratches[0])


@compiled
def choose(known: Box, seat: int, scratches: Box, weights: Box, blur: float) -> int:
    return heuristic_move(known[0], seat, scratches[0], weights[0], blur)
