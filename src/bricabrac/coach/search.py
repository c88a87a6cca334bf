"""The coach's search of one view: `expert` ranks the turns, and fresh simulations compare them."""

import hashlib
import math
from collections.abc import Sequence

import numpy as np

from bricabrac.bots.analysis import Search, standard_error
from bricabrac.bots.expert.files import caveat, networks_for
from bricabrac.bots.expert.networks import POINTS_WORTH
from bricabrac.bots.trials import BLOCKS
from bricabrac.engine.contract import Coach, Rulebook
from bricabrac.engine.effects import Trials
from bricabrac.engine.match import Match
from bricabrac.engine.view import Sight
from bricabrac.errors import BricabracError
from bricabrac.jit import Floats

HINT_BUDGET = 120_000  # a hint's budget, like the N of `expert:N`
STUDY = 15  # without networks, a hint gets this many times the budget of plain `hard`
# Imagining a world is slow, so less effort asks for fewer. A search holds up to MAX_WORLDS.
HINT_WORLDS, FEWEST_WORLDS = 1000, 4 * BLOCKS
RANKING = 0.4  # the share of the effort that goes into ranking the turns
MOST_LAPS = 48  # a cap, because a simulation near the end of a game costs almost no budget


def coach_of(book: Rulebook) -> Coach[object]:
    if book.coach is None:
        raise BricabracError(f"{book.title} has no coach, so there are no hints and no reviews")
    return book.coach


def by_block(values: Floats) -> Floats:
    """Average the last axis, of simulations, into one mean for each block of worlds.

    The means are nearly independent. Two turns' means can be compared block by block.
    """
    return np.asarray(values.reshape(*values.shape[:-1], -1, BLOCKS).mean(-2))


class CoachSearch:
    """The coach's search of one view. Its methods name a turn by its index in `turns`.

    Its luck depends only on the seed and on what the seat sees. If `simulations` is None, its
    effort is `share` times that of a hint.
    """

    def __init__(self, sight: Sight, simulations: int | None, seed: int, share: float = 1) -> None:
        self.sight, self.coach = sight, coach_of(sight.book)
        self._effort = simulations, seed, share
        facts = [seed, sight.seat, sight.known["round"].item(), sight.legal]
        luck = int.from_bytes(hashlib.sha256(repr(facts).encode()).digest()[:8])
        far = caveat(sight.book, sight.edition)
        networks = None if far else networks_for(sight.book, sight.edition)
        if simulations is None and networks is not None:
            simulations = max(1, int(HINT_BUDGET * share))
        budget = simulations and max(1, int(simulations * RANKING))
        worlds = max(FEWEST_WORLDS, int(HINT_WORLDS * share))
        search = Search(sight, budget, luck, True, networks, STUDY, most_worlds=worlds)
        self._search = search
        search.weigh(1 if budget else share * RANKING)
        self.seat, self.ranking = search.seat, search.ranking
        spent = search.spent
        self._tried = {self.ranking[0]: search.try_turn(self.ranking[0], range(1))}
        self._all_laps = (simulations or search.budget * share) / (search.spent - spent)

    def at(self, sight: Sight, part: float) -> "CoachSearch":
        """A search of another position, with a part of this one's effort."""
        simulations, seed, share = self._effort
        return CoachSearch(sight, simulations and math.ceil(simulations * part), seed, share * part)

    @property
    def turns(self) -> list[list[str]]:
        return self._search.turns

    @property
    def mixes(self) -> list[dict[str, float]]:
        """For sealed moves: the probability that the coach gives each move of each seat."""
        return self._search.mixes

    def add(self, moves: Sequence[str]) -> int:
        return self._search.add(moves)

    def trials(self, turn: int, share: float) -> Trials:
        """As many simulations of a turn as a share of the effort buys. Earlier ones are reused."""
        laps, known = min(max(1, round(self._all_laps * share)), MOST_LAPS), self._tried.get(turn)
        if known is None:
            known = self._search.try_turn(turn, range(laps))
        elif (done := len(known.points) // BLOCKS) < laps:
            more = self._search.try_turn(turn, range(done, laps))
            known = Trials(*map(np.concatenate, zip(known, more, strict=True)))
        self._tried[turn] = known
        return Trials(*(array[: laps * BLOCKS] for array in known))

    def pair(self, turn: int, other: int, share: float) -> Trials:
        """The `trials` of two turns, stacked so that each array has a row for each turn."""
        rows = zip(self.trials(turn, share), self.trials(other, share), strict=True)
        return Trials(*map(np.stack, rows))

    def course_of(self, turn: int, trial: int) -> tuple[Match, list[int]]:
        """One of a turn's simulations: the imagined match that it starts from, and its steps."""
        return self._search.course_of(turn, trial)

    def chances(self, trials: Trials) -> Floats:
        return by_block(trials.chances[..., self.seat])

    def win_chance(self, trials: Trials) -> tuple[float, float]:
        """The seat's chance of winning and its standard error, as they are reported."""
        chances = self.chances(trials)
        return round(float(chances.mean()), 4), round(standard_error(chances), 4)

    def worths(self, trials: Trials) -> Floats:
        """What `expert` plays for, by block: the win chance, plus a little for the points."""
        return self.chances(trials) + POINTS_WORTH * by_block(trials.points)

    def gain_over(self, turn: int, other: int, share: float) -> float:
        """The win chance that `turn` gains over `other`.

        It uses all the simulations that both turns have had, and at least as many as `share` buys.
        """
        self.pair(turn, other, share)
        own, others = (self._tried[each].chances[:, self.seat] for each in (turn, other))
        count = min(len(own), len(others))
        return float((own[:count] - others[:count]).mean())

    def chance_against(self, turn: int, sealed: dict[int, str]) -> float:
        """The win chance of a sealed move, if the rivals make the moves in `sealed`."""
        expected = self.mixes
        for rival, move in sealed.items():
            self._search.expect(rival, {move: 1})
        trials = self._search.try_turn(turn, range(1))
        for rival in sealed:
            self._search.expect(rival, expected[rival])
        return float(self.chances(trials).mean())
