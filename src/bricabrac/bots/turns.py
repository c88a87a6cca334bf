"""The whole turns that a search chooses between. The first is always `normal`'s."""

from typing import Any

from bricabrac.bots.policy import heuristic_move
from bricabrac.bots.search_state import MAX_TURNS, Study
from bricabrac.engine import kernel
from bricabrac.engine.scratch import Scratch
from bricabrac.jit import compiled, copy, fingerprint

MOST_LISTED = MAX_TURNS - 1  # the coach adds the turn that was played
ATTEMPTS = 96
ANY_MOVE = -1


@compiled
def note_turn(study: Study, trial: Any) -> int:
    """Keep the turn just written, unless another leads to the same table. Gives its place."""
    mark = fingerprint(trial)
    for turn in range(study.count):
        if study.marks[turn] == mark:
            return turn
    study.marks[study.count] = mark
    study.count += 1
    return study.count - 1


@compiled
def write_turn(
    trial: Any, seat: int, first: int, blur: float, study: Study, scratch: Scratch, weights: Any
) -> None:
    """Play a turn on `trial` as the heuristic would, after a given first move."""
    length, ended = 0, False
    while not ended:
        move = first
        if length or first == ANY_MOVE:
            move = heuristic_move(trial, seat, scratch, weights, blur)
        ended = kernel.ends_turn(trial, move)
        kernel.apply(trial, seat, move)
        study.moves[study.count, length] = move
        length += 1
    study.lengths[study.count] = length
    note_turn(study, trial)


@compiled
def list_turns(
    world: Any, trial: Any, seat: int, most: int, study: Study, scratch: Scratch, weights: Any
) -> None:
    """`normal`'s turn, then one for each first move, then ever wilder ones.

    Sealed moves are all listed, in their own order.
    """
    study.count = 0
    kernel.list_moves(world, scratch)
    options, sealed = scratch.count, kernel.is_sealed(world)
    longest = 0
    for attempt in range(0 if sealed else -1, options + ATTEMPTS):
        if attempt >= options and longest == 1:
            break
        if study.count >= min(most, MOST_LISTED) and not sealed:
            break
        kernel.list_moves(world, scratch)
        first = scratch.moves[attempt] if 0 <= attempt < options else ANY_MOVE
        blur = 0.0 if attempt < options else 0.5 + 0.06 * (attempt - options)
        copy(world, trial)
        write_turn(trial, seat, first, blur, study, scratch, weights)
        longest = max(longest, study.lengths[study.count - 1])
