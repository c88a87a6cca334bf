from typing import Annotated, Protocol

from bricabrac.engine.scratch import MAX_SEATS, add_draw, add_option
from bricabrac.engine.steps import CHANCE_ACTS, EVERYONE
from bricabrac.jit import Int, Ints, compiled, copy_head, layout, offset

PHASE_NAMES = ("rolling", "choosing", "over")
ROLLING, CHOOSING, OVER = range(3)
TEXTS = ("trade", "keep 1", "keep 2", "keep 3", "roll 1", "roll 2", "roll 3", "roll ?")
TRADE, KEEP, ROLL, HIDDEN_ROLL = 0, 1, 4, 7
SIDES, TRADE_VALUE = 3, 2


class State(Protocol):
    players: Int
    rounds: Int
    round: Int  # set-up clears the fields from here on
    phase: Int
    turn: Int
    points: Annotated[Ints, "i2", MAX_SEATS]
    die: Int  # the secrets start here


STATE = layout(State)
COMPONENT_BYTES, PUBLIC_BYTES = offset(STATE, "round"), offset(STATE, "die")


@compiled
def set_up(s):
    copy_head(s, s, COMPONENT_BYTES)
    s.round = 1


@compiled
def actors(s):
    if s.phase == ROLLING:
        return CHANCE_ACTS
    return 0 if s.phase == OVER else 1 << s.turn


@compiled
def list_moves(s, seat, scratch):
    scratch.count = 0
    add_option(scratch, TRADE)
    add_option(scratch, KEEP + s.die - 1)


@compiled
def list_draws(s, scratch):
    scratch.count = 0
    for side in range(SIDES):
        add_draw(scratch, ROLL + side, 1)


@compiled
def apply(s, seat, move):
    if move >= ROLL:
        s.die, s.phase = move - ROLL + 1, CHOOSING
        return
    s.points[seat] += TRADE_VALUE if move == TRADE else s.die
    s.die, s.phase, s.turn = 0, ROLLING, (seat + 1) % s.players
    if s.turn == 0 and s.round == s.rounds:
        s.phase = OVER
    elif s.turn == 0:
        s.round += 1


@compiled
def ends_turn(s, move):
    return True


@compiled
def score(s, seat):
    return s.points[seat]


@compiled
def is_sealed(s):
    return False


@compiled
def witness(s, seat, move):
    return s.turn if move >= ROLL else EVERYONE


@compiled
def redact(s, move):
    return HIDDEN_ROLL


@compiled
def observe(s, seat, known):
    copy_head(s, known, PUBLIC_BYTES)
    if seat == s.turn:
        known.die = s.die
