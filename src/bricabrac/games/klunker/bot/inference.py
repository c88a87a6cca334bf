"""What the rivals' latest moves tell of their hands.

Each such move is a *clue*: a rival is likelier to hold a hand with which the move made sense. The
policy judges that, or `normal` if there are no networks. A move's *oddness* is how little sense it
made.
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

REMEMBERED = 40  # how many of the latest clues are kept
HANDS = 509  # each clue caches its oddness for this many hands, since the same few keep coming up
SHARPNESS = 6.0  # turns `normal`'s ratings into log odds
ODDEST = 4.0  # the cap on a move's oddness, since people play their own way


class Clue(Protocol):
    """A rival's move."""

    # The state just before the move, with the hand that the rival is imagined to have.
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
    """A clue's oddness: by how many log odds its move falls short of the best with that hand."""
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
    """The total oddness of the clues from the seats `one` and `two`."""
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
