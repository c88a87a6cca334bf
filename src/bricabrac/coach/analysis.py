"""`analyse`: the coach's best turns, for programs."""

from dataclasses import dataclass

from bricabrac.bots.levels import check_simulations
from bricabrac.coach.hints import EACH, best_turns
from bricabrac.coach.search import CoachSearch
from bricabrac.engine.game import seeded
from bricabrac.engine.view import View, sight_of
from bricabrac.errors import BricabracError


@dataclass(frozen=True)
class Candidate:
    """A turn that `analyse` suggests.

    Attributes:
        moves: The moves of the whole turn, in order.
        win_chance: The seat's estimated chance of winning after this turn, from 0 to 1.
        error: The standard error of `win_chance`.

    Example:
        >>> import bricabrac
        >>> view = bricabrac.new_game("fundstuecke", 3).view(0)
        >>> best = bricabrac.analyse(view, simulations=500)[0]
        >>> best.moves[0] in view.legal_moves, 0 <= best.win_chance <= 1
        (True, True)
    """

    moves: list[str]
    win_chance: float
    error: float


def analyse(view: View, simulations: int | None = None, seed: int | None = None) -> list[Candidate]:
    """Ask the coach for a seat's best turns. The coach knows only what the view holds.

    With the default arguments, these are the turns that a hint shows.

    Args:
        view: The view of a seat that is to move.
        simulations: The search's effort, from 1 to 10,000,000, counted like the N of the bot
            "expert:N". None is the effort of a hint.
        seed: The seed of the search. None is a fixed seed, so asking again gives the same answer.

    Returns:
        Up to three candidates, the best first.

    Raises:
        BricabracError: If `view` is not the view of a seat that is to move, `simulations` is out of
            range, or the seed is not a whole number.

    Example:
        >>> import bricabrac
        >>> game = bricabrac.new_game("klunker", 4, seed=7)
        >>> best = bricabrac.analyse(game.view(0), simulations=500)[0]
        >>> for move in best.moves:
        ...     game.play(0, move)
        >>> game.to_move
        [1]
    """
    if not isinstance(view, View):
        kind = type(view).__name__
        raise BricabracError(f"analyse needs a view, such as game.view(seat), but got: {kind}")
    luck = 0 if seed is None else seeded(seed).getrandbits(64)
    search = CoachSearch(sight_of(view), check_simulations(simulations), luck)
    return [
        Candidate(search.turns[turn], *search.win_chance(search.trials(turn, EACH)))
        for turn in best_turns(search)
    ]
