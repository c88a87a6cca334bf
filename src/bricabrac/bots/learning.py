"""Many tables at once, with one learner among bots, or with learners in all seats."""

from bricabrac.bots.arena import play_bots
from bricabrac.engine import kernel
from bricabrac.engine.encoding import write_observation
from bricabrac.engine.kernel import rules
from bricabrac.engine.match import Match
from bricabrac.engine.scratch import CHOICES, DRAWS, below, by_weight, uniform
from bricabrac.engine.steps import CHANCE, CHANCE_ACTS
from bricabrac.jit import Box, Floats, Ints, Records, compiled

FORFEIT = -1.0


def match_at(blank: Match, tables: Records, logs: Ints, table: int) -> Match:
    return blank.at(tables["state"][table : table + 1], logs[table, : tables["length"][table]])


@compiled
def play_move(tables: Records, number: int, log: Ints, move: int) -> None:
    table = tables[number]
    seat = kernel.first_actor(rules.actors(table.state))
    log[table.length] = kernel.take_step(table.state, seat, move)
    table.length += 1
    table.decisions += 1


@compiled
def go_on(
    start: int, stop: int, tables: Records, players: Records, weights: Records | None,
    actions: Ints, observations: Records, masks: Ints, logs: Ints,
) -> None:  # fmt: skip
    """Make the learner's move at each table, and let the bots reply. A finished game starts anew.

    The learner is player 0, so its seat is the table's rotation. A table stops and waits when the
    rival to move needs a search, or gets its moves from Python.
    """
    for i in range(start, stop):
        table = tables[i]
        s = table.state
        if table.over:
            rules.set_up(s)
            table.rotation, table.length = below(table.scratch, DRAWS, s.players), 0
        elif table.waits:
            pass  # the learner has moved already, and Python has since moved for a rival
        elif masks[i, actions[i]]:
            play_move(tables, i, logs[i], actions[i])
        else:
            table.reward, table.over = FORFEIT, True
            continue
        play_bots(table, logs[i], players, weights)
        table.over = not rules.actors(s)
        if not table.over:
            table.searcher = (kernel.first_actor(rules.actors(s)) - table.rotation) % s.players
            table.waits = table.searcher != 0
        if table.waits:
            continue
        table.reward = kernel.share_of_win(s, table.rotation) if table.over else 0.0
        write_observation(s, table.rotation, table.known, table.scratch, observations[i], masks[i])


@compiled
def step_seats(
    start: int, stop: int, tables: Records, actions: Ints, observations: Records, masks: Ints,
    logs: Ints, rewards: Floats,
) -> None:  # fmt: skip
    """Make a move at each table where every seat is a learner. A finished game starts anew.

    Here a table's `rotation` holds the seat that is to move.
    """
    for i in range(start, stop):
        table = tables[i]
        s, scratch, mover = table.state, table.scratch, table.rotation
        if table.over:
            rules.set_up(s)
            table.length, table.reward = 0, 0.0
            for seat in range(s.players):
                rewards[i, seat] = 0.0
        elif masks[i, actions[i]]:
            logs[i, table.length] = kernel.take_step(s, mover, actions[i])
            table.length += 1
            table.decisions += 1
        else:
            table.reward = rewards[i, mover] = FORFEIT
            table.over = True
            continue
        while rules.actors(s) == CHANCE_ACTS:
            rules.list_draws(s, scratch)
            draw = by_weight(scratch, uniform(scratch, DRAWS))
            logs[i, table.length] = kernel.take_step(s, CHANCE, draw)
            table.length += 1
        table.over = not rules.actors(s)
        if table.over:
            for seat in range(s.players):
                rewards[i, seat] = kernel.share_of_win(s, seat)
            table.reward = rewards[i, mover]
        else:
            table.rotation = kernel.first_actor(rules.actors(s))
        write_observation(s, table.rotation, table.known, scratch, observations[i], masks[i])


@compiled
def sample_actions(masks: Ints, scratches: Box, actions: Ints) -> Ints:
    """Fill `actions` with a random legal action for each table, or with 0 if its game is over."""
    scratch = scratches[0]
    for i in range(len(masks)):
        count = 0
        for action in range(masks.shape[1]):
            scratch.moves[count] = action
            count += masks[i, action]
        actions[i] = scratch.moves[below(scratch, CHOICES, count)] if count else 0
    return actions
