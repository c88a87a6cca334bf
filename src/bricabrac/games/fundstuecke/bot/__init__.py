"""How the bots play Fundstücke."""

from bricabrac.games.fundstuecke.bot.features import describe
from bricabrac.games.fundstuecke.bot.heuristic import WEIGHTS, rate_moves
from bricabrac.games.fundstuecke.bot.worlds import imagine

__all__ = ["WEIGHTS", "describe", "imagine", "rate_moves"]
