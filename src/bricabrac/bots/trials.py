"""Simulations that record what happened in them, so that the coach can explain a turn."""

from typing import cast

import numpy as np

from bricabrac.bots.search_state import SearchState
from bricabrac.bots.simulation import simulate
from bricabrac.engine.contract import CompiledCoach, State
from bricabrac.engine.effects import COUNTERS, HORIZONS, Trials
from bricabrac.engine.kernel import rules, share_of_points
from bricabrac.engine.scratch import MAX_SEATS
from bricabrac.engine.steps import seat_and_move
from bricabrac.jit import Box, Floats, Ints, Layout, Records, compiled, copy
from bricabrac.jit.dispatch import dispatcher

# The worlds are split into this many blocks. The blocks' means are nearly independent, and single
# simulations are not.
BLOCKS = 24
FRESH = 1 << 30  # the first sample number for trials. The ranking of turns never gets this far
ROUNDS = len(HORIZONS)

game_coach = cast(CompiledCoach[State], dispatcher(CompiledCoach))


def new_trials(state: Layout, count: int) -> Trials:
    return Trials(
        chances=np.zeros((count, MAX_SEATS)),
        points=np.zeros(count),
        ends=np.zeros((count, ROUNDS), state),
        scores=np.zeros((count, ROUNDS, MAX_SEATS), np.int32),
        counts=np.zeros((count, ROUNDS, COUNTERS), np.int32),
    )


@compiled
def follow_trail(
    search: SearchState, tables: Records, ends: Records, scores: Ints, counts: Ints
) -> None:
    """Replay the last simulation, and record the state, scores and counters at each horizon.

    `tables[0]` must hold the world in which that simulation started.
    """
    s, before, place = tables[0], tables[1], 0
    for horizon in range(len(ends)):
        for counter in range(counts.shape[1] if horizon else 0):
            counts[horizon, counter] = counts[horizon - 1, counter]
        while place < search.trail_length and s.round <= search.worlds[0].round + horizon:
            seat, move = seat_and_move(search.trail[place])
            copy(s, before)
            rules.apply(s, seat, move)
            game_coach.tally(before, s, seat, move, counts[horizon])
            place += 1
        copy(s, ends[horizon])
        for seat in range(s.players):
            scores[horizon, seat] = rules.score(s, seat)


@compiled
def world_of(search: SearchState, trial: int) -> int:
    """The index of the world for a trial. Each lap of trials takes one world from each block."""
    lap, block = divmod(trial, BLOCKS)
    span = max(1, search.world_count // BLOCKS)
    return int((block * span + lap % span) % search.world_count)


@compiled
def try_turn(
    searches: Box, networks: Box | None, turn: int, first: int, tables: Records,
    chances: Floats, points: Floats, ends: Records, scores: Ints, counts: Ints,
) -> None:  # fmt: skip
    """Fill in the arrays of `Trials` for one turn, with the trials numbered from `first`.

    A trial's number sets its world and its luck, which are the same for every turn.
    """
    search = searches[0]
    search.rounds, search.recalls = ends.shape[1], False
    worlds, seat = search.world_count, search.seat
    for i in range(len(points)):
        world = world_of(search, first + i)
        simulate(search, networks, seat, turn, (FRESH + first + i) * worlds + world)
        for other in range(search.trial.players):
            chances[i, other] = search.judgement.chances[other]
        if networks is None:
            points[i] = share_of_points(search.trial, seat)
        else:
            points[i] = networks[0].points[seat]
        copy(search.worlds[world], tables[0])
        follow_trail(search, tables, ends[i], scores[i], counts[i])
