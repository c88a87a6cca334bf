"""What a report says of a game: ratios of things that are counted step by step."""

from typing import Any, NamedTuple

from bricabrac.engine import kernel
from bricabrac.jit import Ints, Records, compiled, copy

COUNTERS = 160
GAMES = 0  # the counter that is 1 for each game


class Topic(NamedTuple):
    title: str
    about: str
    is_share: bool
    ratios: list[tuple[str, int, int]]  # a label, and the counters above and below the line
    has_par: bool = False  # these are win rates, to be held against a fair share


def tally(before: Any, after: Any, seat: int, move: int, counts: Ints) -> None:
    """Add one step to a game's counters."""
    raise NotImplementedError


@compiled
def tally_log(states: Records, log: Ints, counts: Ints) -> None:
    before, after = states[0], states[1]
    kernel.set_up(after)
    counts[GAMES] += 1
    for step in log:
        seat, move = (step & kernel.LINE_MASK) >> kernel.SEAT_SHIFT, step & kernel.MOVE_MASK
        copy(after, before)
        kernel.apply(after, seat, move)
        tally(before, after, seat, move, counts)
