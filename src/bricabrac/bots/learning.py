"""Many tables at once, each with one learner among built-in bots."""

from bricabrac.bots.arena import Arena, play_bots
from bricabrac.engine import kernel
from bricabrac.engine.encoding import write_observation
from bricabrac.engine.kernel import rules
from bricabrac.engine.scratch import DRAWS, below
from bricabrac.jit import Ints, Records, compiled

FORFEIT = -1.0


def step_tables(
    arena: Arena, actions: Ints, observations: Records, masks: Ints, logs: Ints
) -> None:
    """Make the learner's move at each table, or start anew where a game is over."""
    arrays = arena.tables, arena.players, arena.weights, actions, observations, masks, logs
    go_on(0, len(actions), *arrays)
    for table in range(len(actions)) if arena.searches else ():
        while arena.waits(table):
            arena.search_turn(table, logs[table])
            go_on(table, table + 1, *arrays)


@compiled
def go_on(
    start: int, stop: int, tables: Records, players: Records, weights: Records | None,
    actions: Ints, observations: Records, masks: Ints, logs: Ints,
) -> None:  # fmt: skip
    """The learner is the first player, so its seat is the table's rotation."""
    for i in range(start, stop):
        table = tables[i]
        s = table.state
        if table.over:
            rules.set_up(s)
            table.rotation, table.length = below(table.scratch, DRAWS, s.players), 0
        elif table.waits:
            pass  # the learner has moved, and a rival has searched since
        elif masks[i, actions[i]]:
            logs[i, table.length] = kernel.take_step(s, table.rotation, actions[i])
            table.length += 1
            table.decisions += 1
        else:
            table.reward, table.over = FORFEIT, True
            continue
        play_bots(table, logs[i], players, weights)
        table.over = not rules.actors(s)
        if table.waits:
            continue
        table.reward = kernel.share_of_win(s, table.rotation) if table.over else 0.0
        write_observation(s, table.rotation, table.known, table.scratch, observations[i], masks[i])
