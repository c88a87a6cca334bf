"""Many tables at once, each with one learner among built-in bots."""

from typing import Protocol

from bricabrac.bots.arena import play_bots
from bricabrac.engine import kernel
from bricabrac.engine.encoding import write_observation
from bricabrac.engine.scratch import DRAWS, below
from bricabrac.jit import Box, Float, Ints, Long, Records, compiled, layout

FORFEIT = -1.0


class Bout(Protocol):
    seat: Long  # the learner's
    length: Long  # of the log
    decisions: Long  # made by anyone at this table, in all its games
    reward: Float
    over: Long


BOUT = layout(Bout)


@compiled
def step_tables(
    states: Records, bouts: Records, actions: Ints, observations: Records, masks: Ints, logs: Ints,
    levels: Ints, knowns: Box, worlds: Records,
    studies: Box, scratches: Records, weights: Records, nets: Box,
) -> None:  # fmt: skip
    """Make the learner's move at each table, or start anew where a game is over."""
    for i in range(len(states)):
        s, bout, scratch = states[i], bouts[i], scratches[i]
        if bout.over:
            kernel.set_up(s)
            bout.seat, bout.length = below(scratch, DRAWS, s.players), 0
        elif masks[i, actions[i]]:
            logs[i, bout.length] = kernel.take_step(s, bout.seat, actions[i])
            bout.length += 1
            bout.decisions += 1
        else:
            bout.reward, bout.over = FORFEIT, True
            continue
        bout.length, decisions = play_bots(
            s, knowns[0], levels, bout.seat, logs[i], bout.length, worlds,
            studies[0], scratch, scratch, weights, nets[0],
        )  # fmt: skip
        bout.decisions += decisions
        bout.over = not kernel.actors(s)
        bout.reward = kernel.share_of_win(s, bout.seat) if bout.over else 0.0
        write_observation(s, bout.seat, knowns[0], scratch, observations[i], masks[i])
