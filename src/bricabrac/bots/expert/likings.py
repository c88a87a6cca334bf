"""How a rival's habit bends `expert`'s search.

A rival's *liking* for a move is what its own weights add to the heuristic's rating. Plain `expert`
likes no move.
"""

from bricabrac.bots.policy import game_bot
from bricabrac.bots.search_state import SearchState
from bricabrac.engine.contract import State
from bricabrac.jit import compiled

LIKING_WORTH = 0.005  # the win chance that a rival gives up for each unit of liking


@compiled
def note_likings(search: SearchState, s: State) -> None:
    """Put the searching seat's liking for each move on the scratch into `search.move_likings`."""
    scratch = search.scratch
    game_bot.rate_moves(s, search.seat, scratch, search.own_weights)
    for i in range(scratch.count):
        search.move_likings[i] = scratch.weights[i]
    game_bot.rate_moves(s, search.seat, scratch, search.weights)
    for i in range(scratch.count):
        search.move_likings[i] -= scratch.weights[i]
