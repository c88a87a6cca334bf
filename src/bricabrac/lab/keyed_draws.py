"""Draws that stay alike in two games with one seed, even after their moves have differed.

Each outcome has a timer for each seat that may be dealt it. The likelier the outcome, the faster
its timer runs. The first timer to ring decides the draw. This is the next reaction method, which
gives each outcome exactly its true odds.
"""

import math

import numpy as np

from bricabrac.engine.kernel import rules
from bricabrac.engine.match import Match
from bricabrac.engine.scratch import DRAWS, new_scratch, reseed, uniform
from bricabrac.engine.steps import CHANCE, EVERYONE, MOVE_MASK, NOBODY
from bricabrac.jit import Box, Floats, compiled

LEFT, RINGS = range(2)  # a timer's fields: the time until it rings, and how often it was set
_TIMERS = (max(EVERYONE, NOBODY) + 1) * (MOVE_MASK + 1)


class KeyedDraws:
    def __init__(self, seed: int) -> None:
        self._seed, self._scratch, self._timers = seed, new_scratch(), np.zeros((_TIMERS, 2))

    def settle(self, match: Match) -> None:
        """Draw until a seat is to move or the game is over."""
        while match.awaits_chance:
            match.step(CHANCE, first_to_ring(match.state, self._scratch, self._seed, self._timers))


@compiled
def first_to_ring(box: Box, scratches: Box, seed: int, timers: Floats) -> int:
    s, scratch, first, soonest = box[0], scratches[0], 0, np.inf
    rules.list_draws(s, scratch)
    own = rules.witness(s, CHANCE, scratch.moves[0]) * (MOVE_MASK + 1)
    for i in range(scratch.count):
        number = own + scratch.moves[i]
        if timers[number, LEFT] <= 0:
            timers[number, RINGS] += 1
            reseed(scratch, DRAWS, seed, int(timers[number, RINGS]) * _TIMERS + number)
            timers[number, LEFT] = -math.log(1 - uniform(scratch, DRAWS))
        if timers[number, LEFT] < soonest * scratch.weights[i]:
            first, soonest = i, timers[number, LEFT] / scratch.weights[i]
    for i in range(scratch.count):
        timers[own + scratch.moves[i], LEFT] -= soonest * scratch.weights[i]
    timers[own + scratch.moves[first], LEFT] = 0
    return int(scratch.moves[first])
