"""Many tables at once, each with one learner among built-in bots."""

from bricabrac.bots.arena import Arena, play_bots
from bricabrac.engine import kernel
from bricabrac.engine.encoding import write_observation
from bricabrac.engine.kernel import rules
from bricabrac.engine.scratch import DRAWS, below
from bricabrac.jit import Ints, Records, compiled

FORFEIT = -1.0


@compiled
def step_tables(
    arena: Arena, actions: Ints, observations: Records, masks: Ints, logs: Ints
) -> None:
    """Make the learner's move at each table, or start anew where a game is over.

    The learner is the first player, so its seat is the table's rotation.
    """
    for i in range(len(arena.tables)):
        table = arena.tables[i]
        s = table.state
        if table.over:
            rules.set_up(s)
            table.rotation, table.length = below(table.scratch, DRAWS, s.players), 0
        elif masks[i, actions[i]]:
            logs[i, table.length] = kernel.take_step(s, table.rotation, actions[i])
            table.length += 1
            table.decisions += 1
        else:
            table.reward, table.over = FORFEIT, True
            continue
        play_bots(table, logs[i], arena.players, arena.searches)
        table.over = not rules.actors(s)
        table.reward = kernel.share_of_win(s, table.rotation) if table.over else 0.0
        write_observation(s, table.rotation, table.known, table.scratch, observations[i], masks[i])
