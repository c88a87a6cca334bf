"""What a game's compiled rules provide, and the steps built on that.

A step is one line of the log as a number: the move, who made it, and who saw it.
Nothing here checks a move. `Match` does.
"""

from typing import Any, Protocol

from bricabrac.engine.scratch import Scratch, by_weight
from bricabrac.jit import Box, Int, Ints, compiled

CHANCE = 6  # the seat number of chance
CHANCE_ACTS = 1 << CHANCE
NOBODY, EVERYONE = 6, 7
SPECTATOR = -1
WHOLE_WIN = 60  # any tie of up to six splits this into whole numbers
MAX_STEPS = 32768  # more than the longest game of any valid edition

MOVE_MASK, SEAT_SHIFT, WITNESS_SHIFT = 255, 8, 11
LINE_MASK = (1 << WITNESS_SHIFT) - 1
MASK_BITS = 60


class AnyState(Protocol):
    players: Int
    round: Int


def set_up(s: Any) -> None:
    """Go back to the start of the game."""
    raise NotImplementedError


def actors(s: Any) -> int:
    """A bit for each seat that may move, or for chance. None when the game is over."""
    raise NotImplementedError


def list_moves(s: Any, scratch: Scratch) -> None:
    """The legal moves in ascending order. Seats that move at once have the same ones."""
    raise NotImplementedError


def list_draws(s: Any, scratch: Scratch) -> None:
    """The outcomes that chance may draw, with their weights."""
    raise NotImplementedError


def apply(s: Any, seat: int, move: int) -> None:
    raise NotImplementedError


def witness(s: Any, seat: int, move: int) -> int:
    """The one seat that sees this step, or `NOBODY`, or `EVERYONE`."""
    raise NotImplementedError


def veil(s: Any, move: int) -> int:
    """What the others see of a secret step."""
    raise NotImplementedError


def is_sealed(s: Any) -> bool:
    """Whether all seats now move at once, in secret."""
    raise NotImplementedError


def ends_turn(s: Any, move: int) -> bool:
    """Whether this move, about to be made, completes a turn, such as a window or a load."""
    raise NotImplementedError


def observe(s: Any, seat: int, known: Any) -> None:
    """Fill `known` with the public facts and this seat's own secrets."""
    raise NotImplementedError


def score(s: Any, seat: int) -> int:
    raise NotImplementedError


@compiled
def first_actor(acting: int) -> int:
    seat = 0
    while not acting >> seat & 1:
        seat += 1
    return seat


@compiled
def take_step(s: AnyState, seat: int, move: int) -> int:
    step = move | seat << SEAT_SHIFT | witness(s, seat, move) << WITNESS_SHIFT
    apply(s, seat, move)
    return step


@compiled
def share_of_win(s: AnyState, seat: int) -> float:
    own, tied = score(s, seat), 0
    for other in range(s.players):
        theirs = score(s, other)
        if theirs > own:
            return 0.0
        tied += theirs == own
    return 1 / tied


@compiled
def veil_steps(s: AnyState, seat: int, steps: Ints, seen: Ints) -> None:
    """The log as a seat saw it. Draws stay secret for ever, and moves until their reveal."""
    sealed_from = len(steps)
    if is_sealed(s):
        for other in range(s.players):
            sealed_from -= 1 - (actors(s) >> other & 1)
    for i in range(len(steps)):
        step = steps[i]
        saw, move = step >> WITNESS_SHIFT, step & MOVE_MASK
        secret = (step & LINE_MASK) >> SEAT_SHIFT == CHANCE or i >= sealed_from
        hidden = secret and saw != EVERYONE and saw != seat
        seen[i] = step - move + veil(s, move) if hidden else step


# The entry points from Python. Each call costs about a microsecond, so each does all it can.


@compiled
def status(box: Box, scratches: Box) -> tuple[int, int, int]:
    """Who acts, and their options as two bit masks."""
    s, scratch = box[0], scratches[0]
    acting = actors(s)
    scratch.count = 0
    if acting == CHANCE_ACTS:
        list_draws(s, scratch)
        return acting, 0, 0
    if acting:
        list_moves(s, scratch)
    low = high = 0
    for i in range(scratch.count):
        if scratch.moves[i] < MASK_BITS:
            low |= 1 << scratch.moves[i]
        else:
            high |= 1 << (scratch.moves[i] - MASK_BITS)
    return acting, low, high


@compiled
def advance(box: Box, scratches: Box, seat: int, move: int) -> tuple[int, tuple[int, int, int]]:
    return take_step(box[0], seat, move), status(box, scratches)


@compiled
def advance_by_chance(box: Box, scratches: Box, point: float) -> tuple[int, tuple[int, int, int]]:
    return advance(box, scratches, CHANCE, by_weight(scratches[0], point))


@compiled
def restart(box: Box) -> None:
    set_up(box[0])


@compiled
def look(box: Box, seat: int, steps: Ints, known: Box, seen: Ints) -> None:
    observe(box[0], seat, known[0])
    veil_steps(box[0], seat, steps, seen)


@compiled
def read_scores(box: Box, scores: Ints) -> None:
    for seat in range(len(scores)):
        scores[seat] = score(box[0], seat)


@compiled
def read_turn(box: Box, move: int) -> tuple[bool, bool]:
    """Whether moves are sealed now, and whether this one would end a turn."""
    return is_sealed(box[0]), ends_turn(box[0], move)
