"""Python's interface to the compiled search of one view."""

import math
from collections.abc import Hashable, Mapping, Sequence

import numpy as np

from bricabrac.bots import search
from bricabrac.bots.search_state import MAX_WORLDS, SearchState, new_search_state
from bricabrac.bots.trials import BLOCKS, new_trials, try_turn, world_of
from bricabrac.engine.effects import Trials
from bricabrac.engine.match import Match
from bricabrac.engine.scratch import new_scratch
from bricabrac.engine.view import Sight
from bricabrac.errors import BricabracError
from bricabrac.jit import Box, Floats, Ints, Records, unpack


def standard_error(means: Floats) -> float:
    return float(means.std(ddof=1)) / math.sqrt(len(means))


def seat_to_move(sight: Sight) -> int:
    if sight.seat is None or not sight.legal:
        raise BricabracError("this view has no move to choose: its seat is not to move")
    return sight.seat


def result_of(sight: Sight, moves: Sequence[str]) -> Hashable:
    """A key that is equal for two sequences of a seat's moves if they lead to the same state."""
    match = Match.of_sight(sight)
    if match.is_sealed:
        return tuple(moves)
    for move in moves:
        match.play(seat_to_move(sight), move)
    return match.state.tobytes()


def _search_state(
    sight: Sight, budget: int | None, seed: int, reading: bool, effort: int = 1
) -> Box:
    box = new_search_state(sight.book, sight.edition, budget, effort)
    box["seat"], box["reading"], box["scratch"] = sight.seat, reading, new_scratch(seed)
    return box


def imagine(sight: Sight, count: int, seed: int, reading: bool = False) -> tuple[Records, Ints]:
    """Return whole states that fit what a seat has seen, and the full log of the last state."""
    worlds, steps = np.zeros(count, sight.known.dtype), sight.steps.copy()
    search.imagine_worlds(_search_state(sight, None, seed, reading), sight.known, steps, worlds)
    return worlds, steps


class Search:
    """A search for a seat's best turn. Its methods name a turn by its index in `turns`."""

    def __init__(
        self,
        sight: Sight,
        simulations: int | None,
        seed: int,
        reading: bool = False,
        networks: Box | None = None,
        effort: int = 1,
        own_weights: Box | None = None,
        most_worlds: int = MAX_WORLDS,
    ) -> None:
        """With None for `simulations`, the budget is `effort` times the plain level's."""
        self._networks = networks
        self.sight, self.seat = sight, seat_to_move(sight)
        self._box = box = _search_state(sight, simulations, seed, reading, effort)
        box["most_worlds"] = min(most_worlds, MAX_WORLDS)
        if own_weights is not None:
            box["own_weights"] = own_weights
        search.prepare(box, networks, sight.known, sight.steps.copy())
        self.budget = self._state.budget

    @property
    def _state(self) -> SearchState:
        state: SearchState = unpack(self._box)
        return state

    @property
    def turns(self) -> list[list[str]]:
        state, texts = self._state, self.sight.book.texts
        return [
            [texts[code] for code in state.moves[turn, : state.lengths[turn]]]
            for turn in range(state.turn_count)
        ]

    @property
    def ranking(self) -> list[int]:
        state = self._state
        return list(state.ranking[: state.turn_count].tolist())

    @property
    def worlds(self) -> Records:
        state = self._state
        return state.worlds[: state.world_count]

    @property
    def mixes(self) -> list[dict[str, float]]:
        """For sealed moves: each seat's probability of choosing each of its moves."""
        state = self._state
        return [
            dict(zip(self._sealed_moves(seat), state.mixes[seat].tolist(), strict=False))
            for seat in range(len(self.sight.names))
        ]

    def expect(self, seat: int, mix: Mapping[str, float]) -> None:
        """Let a seat choose its sealed moves by this mix in all further simulations."""
        moves = self._sealed_moves(seat)
        self._state.mixes[seat, : len(moves)] = [mix.get(move, 0) for move in moves]

    def _sealed_moves(self, seat: int) -> list[str]:
        state, texts = self._state, self.sight.book.texts
        return [texts[code] for code in state.sealed_moves[seat, : state.sealed_counts[seat]]]

    def weigh(self, share: float = 1) -> int:
        """Spend a share of the budget on ranking the turns, and return the turn to play."""
        return search.weigh(self._box, self._networks, float(share))

    def measure(self, turn: int, share: float) -> Floats:
        """Independent estimates of what a turn is worth, one for each block of worlds.

        All turns meet the same luck, so two turns' estimates can be compared pair by pair.
        """
        means = np.zeros(BLOCKS)
        search.measure(self._box, self._networks, turn, int(self.budget * share), means)
        return means

    @property
    def spent(self) -> int:
        return self._state.spent

    def try_turn(self, turn: int, laps: range) -> Trials:
        """Simulate a turn with fresh luck, and return what happened.

        Each lap is one simulation in each block of worlds.
        """
        state = self.sight.book.state
        trials, tables = new_trials(state, len(laps) * BLOCKS), np.zeros(2, state)
        try_turn(self._box, self._networks, turn, laps.start * BLOCKS, tables, *trials)
        return trials

    def course_of(self, turn: int, trial: int) -> tuple[Match, list[int]]:
        """Repeat a simulation of `try_turn`. Return the match that it starts from and its steps."""
        layout = self.sight.book.state
        tables, trials = np.zeros(2, layout), new_trials(layout, 1)
        try_turn(self._box, self._networks, turn, trial, tables, *trials)
        state = self._state
        world = state.worlds[world_of(self._box[0], trial) :][:1]
        start = Match.of_sight(self.sight).at(world, self.sight.steps)
        return start, list(state.trail[: state.trail_length].tolist())

    def add(self, moves: Sequence[str]) -> int:
        """The index of a legal turn, which is added unless a listed turn has the same result."""
        wanted = result_of(self.sight, moves)
        for place, turn in enumerate(self.turns):
            if result_of(self.sight, turn) == wanted:
                return place
        state, codes = self._state, self.sight.book.notation.codes
        state.moves[state.turn_count, : len(moves)] = [codes[move] for move in moves]
        state.lengths[state.turn_count] = len(moves)
        self._box["turn_count"] += 1
        return state.turn_count
