"""What the rivals' latest moves tell of their hands: they hold what makes those moves sensible.

A tell is the table just before such a move, with the hand that the rival is imagined to have had.
"""

import numpy as np

from bricabrac.engine.scratch import Desk
from bricabrac.games.klunker.bot.heuristic import Taste, rate_moves
from bricabrac.games.klunker.rules import list_moves
from bricabrac.jit import Ints, Records, compiled

REMEMBERED = 40
SHARPNESS = 6.0
ODDEST = 4.0  # people play their own way, so no move is taken to be rarer than e to minus this


@compiled
def hand_over(tells: Records, owner: int, dealt_in: int, kind: int, copies: int) -> None:
    for tell in tells:
        if tell.turn == owner and tell.round > dealt_in:
            tell.hands[owner, kind] += copies


@compiled
def oddness(tells: Records, moves: Ints, one: int, two: int, desk: Desk, taste: Taste) -> float:
    """How unlikely two seats' moves were with their hands, as negative log odds."""
    total = 0.0
    for i in range(len(tells)):
        if tells[i].turn in (one, two):
            list_moves(tells[i], desk)
            rate_moves(tells[i], tells[i].turn, desk, taste)
            best = played = -np.inf
            for option in range(desk.count):
                best = max(best, desk.weights[option])
                if desk.moves[option] == moves[i]:
                    played = desk.weights[option]
            total += min(SHARPNESS * (best - played), ODDEST)
    return total
