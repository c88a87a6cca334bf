"""How `normal` plays Klunker: a rating for each legal move."""

from bricabrac.engine.scratch import Scratch
from bricabrac.games.klunker.bot.buying import rate_buys
from bricabrac.games.klunker.bot.keeping import rate_keeps
from bricabrac.games.klunker.bot.showing import rate_shows
from bricabrac.games.klunker.bot.weights import Weights
from bricabrac.games.klunker.state import BUYING, WINDOWS, State
from bricabrac.jit import compiled


@compiled
def rate_moves(s: State, seat: int, scratch: Scratch, weights: Weights) -> None:
    scratch.effort += 2 * scratch.count + s.players
    if s.phase == BUYING:
        rate_buys(s, seat, scratch, weights)
    elif s.phase == WINDOWS:
        rate_shows(s, seat, scratch, weights)
    else:
        rate_keeps(s, seat, scratch, weights)
