"""What the rivals' latest moves tell of their hands: they hold what makes those moves sensible.

A clue is the table just before such a move, with the hand that the rival is imagined to have had.
"""

import numpy as np

from bricabrac.engine.scratch import Scratch
from bricabrac.games.klunker.bot.heuristic import rate_moves
from bricabrac.games.klunker.bot.weights import Weights
from bricabrac.games.klunker.rules import list_moves
from bricabrac.jit import Ints, Records, compiled

REMEMBERED = 40
SHARPNESS = 6.0
ODDEST = 4.0  # people play their own way, so no move is taken to be rarer than e to minus this


@compiled
def hand_over(clues: Records, owner: int, dealt_in: int, kind: int, copies: int) -> None:
    for clue in clues:
        if clue.turn == owner and clue.round > dealt_in:
            clue.hands[owner, kind] += copies


@compiled
def oddness(
    clues: Records, moves: Ints, one: int, two: int, scratch: Scratch, weights: Weights
) -> float:
    """How unlikely two seats' moves were with their hands, as negative log odds."""
    total = 0.0
    for i in range(len(clues)):
        if clues[i].turn in (one, two):
            list_moves(clues[i], clues[i].turn, scratch)
            rate_moves(clues[i], clues[i].turn, scratch, weights)
            best = chosen = -np.inf
            for option in range(scratch.count):
                best = max(best, scratch.weights[option])
                if scratch.moves[option] == moves[i]:
                    chosen = scratch.weights[option]
            total += min(SHARPNESS * (best - chosen), ODDEST)
    return total
