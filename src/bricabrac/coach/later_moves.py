"""Checking a later move before a reason names it.

In a turn's simulations, `expert`'s policy makes the later moves. The coach searches, so it might
choose otherwise.
"""

from collections.abc import Sequence

from bricabrac.coach.search import CoachSearch
from bricabrac.engine.match import Match
from bricabrac.engine.steps import split_step

EFFORT = 0.15  # each check gets this share of the effort of the search that it checks


def _before(search: CoachSearch, turn: int, trial: int, move: str) -> Match:
    """The imagined match in one trial, at the start of the seat's turn that has `move`."""
    table, steps = search.course_of(turn, trial)
    wanted, start = table.book.notation.codes[move], None
    for seat, code in map(split_step, steps):
        if seat == search.seat:
            start = start or table.copy()
            if code == wanted:
                break
            if table.ends_turn(code):
                start = None
        table.step(seat, code)
    assert start
    return start


def would_make(search: CoachSearch, turn: int, move: str, trials: Sequence[int]) -> bool:
    """Whether the coach chooses `move` in most of these trials, when it searches at that point."""
    answers: list[bool] = []
    chosen: dict[bytes, list[str]] = {}  # cached by what the seat sees, which often repeats
    for trial in trials:
        sight = _before(search, turn, trial, move).sight(search.seat)
        if (seen := sight.known.tobytes()) not in chosen:
            then = search.at(sight, EFFORT)
            chosen[seen] = then.turns[then.ranking[0]]
        answers.append(move in chosen[seen])
        if 2 * answers.count(answers[-1]) > len(trials):
            return answers[-1]
    return False
