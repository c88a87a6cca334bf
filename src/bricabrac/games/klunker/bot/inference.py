"""What the rivals' latest moves tell of their hands: they hold what makes those moves sensible.

A move is as sensible as the policy finds it, or without networks as `normal` does.
"""

from typing import Annotated, Protocol

from bricabrac.bots.expert import networks as expert
from bricabrac.bots.policy import count_from_best
from bricabrac.engine.scratch import Scratch
from bricabrac.games.klunker.bot import heuristic
from bricabrac.games.klunker.bot.weights import Weights
from bricabrac.games.klunker.rules import list_moves
from bricabrac.games.klunker.state import KINDS, STATE, State
from bricabrac.jit import Box, Floats, Ints, Long, Records, compiled, layout

REMEMBERED = 40  # clues
HANDS = 509  # for which a clue keeps its oddness, since the same few come again and again
SHARPNESS = 6.0  # makes log odds of `normal`'s ratings
ODDEST = 4.0  # people play their own way, so no move is taken to be rarer than e to minus this


class Clue(Protocol):
    """A rival's move."""

    # Just before the move, with the hand that the rival is imagined to have.
    table: Annotated[State, STATE]
    move: Long
    marks: Annotated[Ints, "i8", HANDS]
    oddnesses: Annotated[Floats, "f8", HANDS]


CLUE = layout(Clue)


@compiled
def hand_over(clues: Records, owner: int, dealt_in: int, kind: int, copies: int) -> None:
    for clue in clues:
        if clue.table.turn == owner and clue.table.round > dealt_in:
            clue.table.hands[owner, kind] += copies


@compiled
def rate_clue(clue: Clue, scratch: Scratch, weights: Weights, networks: Box | None) -> float:
    """How unlikely the move was with the hand, as negative log odds."""
    s, sharpness = clue.table, 1.0
    list_moves(s, s.turn, scratch)
    if networks is None:
        heuristic.rate_moves(s, s.turn, scratch, weights)
        sharpness = SHARPNESS
    else:
        expert.rate_moves(s, s.turn, scratch, networks[0])
    count_from_best(scratch)
    for option in range(scratch.count):
        if scratch.moves[option] == clue.move:
            return min(-sharpness * float(scratch.weights[option]), ODDEST)
    return ODDEST


@compiled
def oddness(
    clues: Records, one: int, two: int, scratch: Scratch, weights: Weights, networks: Box | None
) -> float:
    """Of two seats' moves together."""
    total = 0.0
    for clue in clues:
        if clue.table.turn in (one, two):
            mark = 1
            for kind in range(KINDS):
                mark = 64 * mark + clue.table.hands[clue.table.turn, kind]
            if clue.marks[mark % HANDS] != mark:
                clue.marks[mark % HANDS] = mark
                clue.oddnesses[mark % HANDS] = rate_clue(clue, scratch, weights, networks)
            total += clue.oddnesses[mark % HANDS]
    return total
