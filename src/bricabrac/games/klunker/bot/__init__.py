"""How the bots play Klunker."""

from bricabrac.games.klunker.bot.features import describe
from bricabrac.games.klunker.bot.heuristic import rate_moves
from bricabrac.games.klunker.bot.weights import WEIGHTS
from bricabrac.games.klunker.bot.worlds import imagine

__all__ = ["WEIGHTS", "describe", "imagine", "rate_moves"]
