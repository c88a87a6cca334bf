"""A search of one view, as Python sees it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bricabrac.bots import search
from bricabrac.bots.policy import HARD
from bricabrac.bots.search_state import new_study
from bricabrac.bots.weights import network_for, weights_of
from bricabrac.engine.game import seeded
from bricabrac.engine.match import Match
from bricabrac.engine.scratch import new_scratch
from bricabrac.engine.view import Sight, View, sight_of
from bricabrac.errors import BricabracError, quote
from bricabrac.jit import Floats, unpack

BLOCKS = 24  # of worlds. Their means are near to independent, which single simulations are not
MAX_BUDGET = 10_000_000


@dataclass(frozen=True)
class Candidate:
    """A whole turn, with its chance of winning and the standard error of that."""

    moves: list[str]
    win_chance: float
    error: float


def standard_error(means: Floats) -> float:
    return float(means.std(ddof=1)) / math.sqrt(len(means))


def check_budget(simulations: object) -> int:
    if type(simulations) is not int or not 1 <= simulations <= MAX_BUDGET:
        raise BricabracError(
            f"simulations must be a whole number from 1 to {MAX_BUDGET}, not {quote(simulations)}"
        )
    return simulations


def seat_to_move(sight: Sight) -> int:
    if sight.seat is None or not sight.legal:
        raise BricabracError("this view has no move to choose: its seat is not to move")
    return sight.seat


class Search:
    """Turns are known by their place in `turns`. Unless moves are sealed, `normal`'s is first."""

    def __init__(self, sight: Sight, budget: int, seed: int, reading: bool = False) -> None:
        self.sight, self.seat = sight, seat_to_move(sight)
        self.study, worlds = new_study(sight.known)
        self.study["reading"] = reading
        mind = weights_of(sight.book), network_for(sight.book, sight.edition)
        self._tools = (worlds, self.study, new_scratch(seed), *mind)
        self.budget = search.open_study(
            sight.known, self.seat, sight.steps.copy(), budget, *self._tools
        )

    @property
    def turns(self) -> list[list[str]]:
        study, texts = unpack(self.study), self.sight.book.texts
        return [
            [texts[code] for code in study.moves[turn, : study.lengths[turn]]]
            for turn in range(study.count)
        ]

    @property
    def ranking(self) -> list[int]:
        study = unpack(self.study)
        return list(study.ranking[: study.count].tolist())

    @property
    def mixes(self) -> Floats:
        """For sealed moves: how likely each seat is to choose each. `measure` heeds changes."""
        study = unpack(self.study)
        return np.asarray(study.mixes[: len(self.sight.names), : study.count])

    @property
    def habits(self) -> Floats:
        """For sealed moves: how likely `normal` would be to choose each in this seat."""
        study = unpack(self.study)
        ratings = study.habits[self.seat, : study.count]
        odds = np.exp(ratings - ratings.max())
        return np.asarray(odds / odds.sum())

    def weigh(self, share: float = 1) -> int:
        """Spend a share of the budget on ranking the turns, and give the one to play."""
        return search.weigh_study(self.seat, int(self.budget * share), *self._tools)

    def measure(self, turn: int, share: float) -> Floats:
        """Independent estimates of a turn's chance. Those of two turns pair up."""
        means = np.zeros(BLOCKS)
        search.measure(self.seat, turn, int(self.budget * share), means, *self._tools)
        return means

    def add(self, moves: Sequence[str]) -> int:
        """The place of a legal turn, which is listed if no listed one comes to the same."""
        wanted = self._after(moves)
        for place, turn in enumerate(self.turns):
            if self._after(turn) == wanted:
                return place
        study = self.study[0]
        place = int(study["count"])
        study["moves"][place, : len(moves)] = [self.sight.book.codes[move] for move in moves]
        study["lengths"][place] = len(moves)
        study["count"] += 1
        return place

    def _after(self, moves: Sequence[str]) -> object:
        match = Match.of_sight(self.sight)
        if match.is_sealed:
            return list(moves)
        for move in moves:
            match.play(self.seat, move)
        return match.state.tobytes()


def analyse(view: View, simulations: int | None = None, seed: int | None = None) -> list[Candidate]:
    """The turns that `hard` considers, the best first. It takes about as long as `hard` does."""
    budget = HARD if simulations is None else check_budget(simulations)
    found = Search(sight_of(view), budget, seeded(seed).getrandbits(64), reading=True)
    found.weigh(0.3)
    turns = found.turns
    means = [found.measure(turn, 0.7 / len(turns)) for turn in range(len(turns))]
    candidates = [
        Candidate(moves, float(mean.mean()), standard_error(mean))
        for moves, mean in zip(turns, means, strict=True)
    ]
    return sorted(candidates, key=lambda candidate: -candidate.win_chance)
