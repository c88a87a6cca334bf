"""The compiled steps of any game, built on its rules. Nothing here checks a move."""

from typing import cast

from bricabrac.engine.contract import Rules, State
from bricabrac.engine.scratch import by_weight
from bricabrac.engine.steps import (
    CHANCE,
    CHANCE_ACTS,
    EVERYONE,
    LINE_MASK,
    MASK_BITS,
    SEAT_SHIFT,
    WITNESS_SHIFT,
    seat_and_move,
)
from bricabrac.jit import Box, Ints, compiled
from bricabrac.jit.dispatch import dispatcher

WHOLE_WIN = 60  # a win's worth in counters. A tie of up to six seats splits it into whole numbers
FIRST = -1  # in place of a seat's number: the first seat that is to move
rules = cast(Rules[State], dispatcher(Rules))


@compiled
def first_actor(acting: int) -> int:
    if acting == CHANCE_ACTS:
        return CHANCE
    seat = 0
    while not acting >> seat & 1:
        seat += 1
    return seat


@compiled
def take_step(s: State, seat: int, move: int) -> int:
    step = move | seat << SEAT_SHIFT | rules.witness(s, seat, move) << WITNESS_SHIFT
    rules.apply(s, seat, move)
    return step


@compiled
def share_of_win(s: State, seat: int) -> float:
    own, tied = rules.score(s, seat), 0
    for other in range(s.players):
        theirs = rules.score(s, other)
        if theirs > own:
            return 0.0
        tied += theirs == own
    return 1 / tied


@compiled
def share_of_points(s: State, seat: int) -> float:
    """The seat's share of all points. Each seat gets one extra, so the total is never 0."""
    total = 0
    for other in range(s.players):
        total += max(rules.score(s, other), 0) + 1
    return (max(rules.score(s, seat), 0) + 1) / total


@compiled
def redact_steps(s: State, seat: int, steps: Ints) -> None:
    """Hide what the seat has not seen: secret draws for ever, sealed moves until their reveal."""
    sealed_from = len(steps)
    if rules.is_sealed(s):
        for other in range(s.players):
            sealed_from -= 1 - (rules.actors(s) >> other & 1)
    for i in range(len(steps)):
        step = steps[i]
        saw, (mover, move) = step >> WITNESS_SHIFT, seat_and_move(step)
        secret = mover == CHANCE or i >= sealed_from
        if secret and saw != EVERYONE and saw != seat:
            steps[i] = step - move + rules.redact(s, move)


# The entry points from Python. Each call costs about a microsecond, so each does all it can.


@compiled
def status(box: Box, scratches: Box, seat: int) -> tuple[int, int, int]:
    """The bits of `rules.actors`, and the seat's legal moves as two bit masks."""
    s, scratch = box[0], scratches[0]
    acting = rules.actors(s)
    scratch.count = 0
    if acting == CHANCE_ACTS:
        rules.list_draws(s, scratch)
        return acting, 0, 0
    if acting:
        rules.list_moves(s, first_actor(acting) if seat == FIRST else seat, scratch)
    low = high = 0
    for i in range(scratch.count):
        if scratch.moves[i] < MASK_BITS:
            low |= 1 << scratch.moves[i]
        else:
            high |= 1 << (scratch.moves[i] - MASK_BITS)
    return acting, low, high


@compiled
def advance(box: Box, scratches: Box, seat: int, move: int) -> tuple[int, tuple[int, int, int]]:
    return take_step(box[0], seat, move), status(box, scratches, FIRST)


@compiled
def advance_by_chance(box: Box, scratches: Box, point: float) -> tuple[int, tuple[int, int, int]]:
    return advance(box, scratches, CHANCE, by_weight(scratches[0], point))


@compiled
def restart(box: Box) -> None:
    rules.set_up(box[0])


@compiled
def repeat_steps(box: Box, steps: Ints) -> None:
    for step in steps:
        seat, move = seat_and_move(step)
        rules.apply(box[0], seat, move)


@compiled
def look(box: Box, seat: int, known: Box, steps: Ints) -> None:
    rules.observe(box[0], seat, known[0])
    redact_steps(box[0], seat, steps)


@compiled
def spell(steps: Ints, lines: Ints, text: Ints) -> int:
    """Join the steps' lines into `text`, without their zero padding. Returns the length."""
    length = 0
    for step in steps:
        for letter in lines[step & LINE_MASK]:
            text[length] = letter
            length += letter != 0
    return length


@compiled
def read_scores(box: Box, scores: Ints) -> None:
    for seat in range(len(scores)):
        scores[seat] = rules.score(box[0], seat)


@compiled
def read_turn(box: Box, move: int) -> tuple[bool, bool]:
    """Whether moves are sealed now, and whether this one would end a turn."""
    return rules.is_sealed(box[0]), rules.ends_turn(box[0], move)
