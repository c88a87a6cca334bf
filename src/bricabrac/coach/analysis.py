"""The coach's answer for a program."""

from dataclasses import dataclass

from bricabrac.bots.levels import check_simulations
from bricabrac.coach.hints import EACH, best_turns
from bricabrac.coach.search import CoachSearch
from bricabrac.engine.game import seeded
from bricabrac.engine.view import View, sight_of
from bricabrac.errors import BricabracError


@dataclass(frozen=True)
class Candidate:
    """A whole turn, with its chance of winning and the standard error of that."""

    moves: list[str]
    win_chance: float
    error: float


def analyse(view: View, simulations: int | None = None, seed: int | None = None) -> list[Candidate]:
    """The coach's best three turns, the best first. By default they are those of a hint."""
    if not isinstance(view, View):
        kind = type(view).__name__
        raise BricabracError(f"analyse needs a view, such as game.view(seat), but got: {kind}")
    luck = 0 if seed is None else seeded(seed).getrandbits(64)
    search = CoachSearch(sight_of(view), check_simulations(simulations), luck)
    return [
        Candidate(search.turns[turn], *search.win_chance(search.trials(turn, EACH)))
        for turn in best_turns(search)
    ]
