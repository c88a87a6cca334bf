"""What a report says of a game: ratios of things that are counted step by step."""

from typing import cast

from bricabrac.engine.contract import CompiledLab, State
from bricabrac.engine.kernel import rules
from bricabrac.engine.steps import seat_and_move
from bricabrac.jit import Ints, Records, compiled, copy
from bricabrac.jit.dispatch import dispatcher

COUNTERS = 160
GAMES = 0  # the counter that is 1 for each game


lab = cast(CompiledLab[State, object], dispatcher(CompiledLab))


@compiled
def tally_log(states: Records, log: Ints, counts: Ints) -> None:
    before, after = states[0], states[1]
    rules.set_up(after)
    counts[GAMES] += 1
    for step in log:
        seat, move = seat_and_move(step)
        copy(after, before)
        rules.apply(after, seat, move)
        lab.tally(before, after, seat, move, counts)
