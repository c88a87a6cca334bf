"""Games of self-play, and the training examples that they give, which are called *lessons*.

Now and then a learner's choice is *studied*. Each of its likely moves is played out to the end of
the round with the same luck, and the value network judges the outcomes.
"""

import math
from typing import Annotated, Protocol

import numpy as np

from bricabrac.bots.expert.inputs import describe
from bricabrac.bots.expert.networks import POINTS_WORTH, Networks, judge, rate_moves
from bricabrac.bots.policy import Weights, count_from_best, to_mix
from bricabrac.engine import kernel
from bricabrac.engine.contract import Rulebook, State
from bricabrac.engine.kernel import rules
from bricabrac.engine.scratch import (
    CHOICES,
    DRAWS,
    MAX_SEATS,
    SCRATCH,
    Scratch,
    below,
    by_weight,
    reseed,
    uniform,
)
from bricabrac.engine.steps import CHANCE
from bricabrac.jit import Box, Floats, Ints, Long, Records, compiled, copy, fingerprint, layout
from training.tables import HEURISTIC, Table, choose

WIDTH = 6  # the most moves that are tried for one choice
# The shares of open and of sealed choices that are studied. The rest only move the game on, which
# still gives lessons for the value.
STUDIED, SEALED_STUDIED = 0.3, 0.6
# A move is tried with a probability of this times the square root of its odds against the best
# move.
CURIOSITY = 1.5
# A factor for the log odds of open moves that are played, so that the value learns from good play.
SHARPNESS = 2.5
RAREST = 0.02  # added to each move's `customs`, so that no move is ruled out
TRACE = 0.5  # the lambda of TD(lambda): the share of a target that comes from beyond the next round
VIEWERS = 2  # the value sees the start of each round from this many seats
MARKS = 64
ROOM = 4096  # spare records, enough for the lessons of one game


class Choice(Protocol):
    """A lesson for the policy."""

    position: Annotated[object, "position"]
    options: Annotated[Records, "option", WIDTH]
    worths: Annotated[Floats, "f4", WIDTH]
    chances: Annotated[Floats, "f4", WIDTH]  # each move's chance of being tried; 0 for a blank
    sealed: Long
    customs: Annotated[Floats, "f4", WIDTH]  # how often the opponents make each sealed move


class Outlook(Protocol):
    """A lesson for the value."""

    position: Annotated[object, "position"]
    secrets: Annotated[object, "secrets"]
    seats: Annotated[Ints, "i2", MAX_SEATS]  # in the order of the inputs
    round: Long
    starts: Long  # whether it is at the start of the round
    # Each seat's share of the win, and of all points, in the order of `seats`. These are the
    # value's estimates at first. When the game is over, the targets replace them.
    shares: Annotated[Floats, "f4", (2, MAX_SEATS)]
    players: Long


class Desk(Protocol):
    """One thread's working memory, and how much it has done."""

    scratch: Annotated[Scratch, SCRATCH]
    side: Annotated[Scratch, SCRATCH]  # for playing moves out, with the same luck for each
    trial: Annotated[State, "state"]
    chances: Annotated[Floats, "f8", MAX_SEATS]
    marks: Annotated[Ints, "i8", MARKS]  # fingerprints of states reached by this choice's trials
    marked_by: Annotated[Ints, "i8", MARKS]
    mark_count: Long
    table: Long  # the index of the next table to play
    games: Long
    choices: Long
    outlooks: Long
    wins: Annotated[Floats, "f8", 2]  # the learner's wins at yardstick tables, and its fair share


def new_lessons(book: Rulebook, count: int) -> tuple[Records, Records]:
    assert book.expert
    parts = {"position": book.expert.POSITION, "secrets": book.expert.SECRETS}
    choices = np.zeros(count + ROOM, layout(Choice, **parts, option=book.expert.OPTION))
    return choices, np.zeros(2 * count + ROOM, layout(Outlook, **parts))


@compiled
def take_step(
    s: State, table: Table, sharpness: float, scratch: Scratch, networks: Records, weights: Weights
) -> None:
    seat = kernel.first_actor(rules.actors(s))
    if seat == CHANCE:
        rules.list_draws(s, scratch)
        rules.apply(s, seat, by_weight(scratch, uniform(scratch, DRAWS)))
    else:
        player = table.players[seat]
        rules.apply(s, seat, choose(s, seat, player, sharpness, scratch, networks, weights))


@compiled
def met_before(desk: Desk, option: int) -> int:
    """The first option whose trial reached the state in `desk.trial`, which may be `option` itself.

    Two options often lead to the same moves in a different order.
    """
    mark = fingerprint(desk.trial)
    for i in range(desk.mark_count):
        if desk.marks[i] == mark:
            return int(desk.marked_by[i])
    if desk.mark_count < MARKS:
        desk.marks[desk.mark_count], desk.marked_by[desk.mark_count] = mark, option
        desk.mark_count += 1
    return option


@compiled
def try_option(
    table: Table, seat: int, option: int, desk: Desk, networks: Records, weights: Weights,
    worths: Floats,
) -> float:  # fmt: skip
    s, moved = desk.trial, True
    copy(table.state, s)
    rules.apply(s, seat, desk.scratch.moves[option])
    while rules.actors(s) and s.round == table.state.round:
        moves = kernel.first_actor(rules.actors(s)) == seat
        first = met_before(desk, option) if moved and not moves else option
        if first != option:
            return float(worths[first])
        take_step(s, table, 0.0, desk.side, networks, weights)
        moved = moves
    judge(s, seat, desk.side, networks[0], desk.chances)
    return float(desk.chances[seat] + POINTS_WORTH * networks[0].points[seat])


@compiled
def pick_options(scratch: Scratch, chances: Floats) -> None:
    """Leave on offer only the moves that are to be tried. The best is always among them."""
    count_from_best(scratch)
    count, has_best = 0, False
    for i in range(scratch.count):
        chance = min(1.0, CURIOSITY * math.exp(scratch.weights[i] / 2))
        has_best |= scratch.weights[i] == 0
        if count < WIDTH - (not has_best) and uniform(scratch, CHOICES) < chance:
            scratch.moves[count], chances[count] = scratch.moves[i], chance
            count += 1
    scratch.count = count
    for i in range(count, WIDTH):
        chances[i] = 0


@compiled
def note_customs(s: State, seat: int, desk: Desk, opponents: Records, customs: Floats) -> None:
    """Fill `customs` with how often the opponents' policies make each of the moves that are tried.

    Without opponents, or if the moves are not sealed, all moves get the same number.
    """
    side, counted = desk.side, len(opponents) if rules.is_sealed(s) else 0
    customs[:] = RAREST
    for opponent in opponents[:counted]:
        rules.list_moves(s, seat, side)
        rate_moves(s, seat, side, opponent)
        to_mix(side)
        for option in range(desk.scratch.count):
            for i in range(side.count):
                customs[option] += (side.moves[i] == desk.scratch.moves[option]) * side.weights[i]
    customs[:] /= max(1, counted)


@compiled
def study(
    table: Table, seat: int, desk: Desk, networks: Records, weights: Weights, lesson: Choice
) -> bool:
    """Play out a seat's likely moves and fill in `lesson`. Returns whether their worths differ."""
    s, scratch, inputs = table.state, desk.scratch, networks[0].inputs
    rules.list_moves(s, seat, scratch)
    if scratch.count > 1:
        rate_moves(s, seat, scratch, networks[0])
        pick_options(scratch, lesson.chances)
    if scratch.count == 1:
        return False
    luck, differ, desk.mark_count = below(scratch, CHOICES, 1 << 50), False, 0
    for option in range(scratch.count):
        for stream in (DRAWS, CHOICES):
            reseed(desk.side, stream, luck, 0)
        lesson.worths[option] = try_option(
            table, seat, option, desk, networks, weights, lesson.worths
        )
        differ |= lesson.worths[option] != lesson.worths[0]
    if differ:
        describe(s, seat, scratch, inputs)
        copy(inputs.position, lesson.position)
        for option in range(scratch.count):
            copy(inputs.options[option], lesson.options[option])
        lesson.sealed = rules.is_sealed(s)
        note_customs(s, seat, desk, networks[1:], lesson.customs)
    return differ


@compiled
def look_out(s: State, seat: int, starts: bool, desk: Desk, own: Networks, lesson: Outlook) -> None:
    judge(s, seat, desk.scratch, own, desk.chances)
    copy(own.inputs.position, lesson.position)
    copy(own.inputs.secrets, lesson.secrets)
    lesson.round, lesson.starts, lesson.players, lesson.shares[:] = s.round, starts, s.players, 0
    for place in range(s.players):
        other = lesson.seats[place] = own.inputs.seats[place]
        lesson.shares[0, place], lesson.shares[1, place] = desk.chances[other], own.points[other]
    desk.outlooks += 1


@compiled
def look_back(s: State, outlooks: Records) -> None:
    """Give a finished game's outlooks their targets: the returns of TD(lambda), round by round."""
    due, judged, later = np.zeros((2, MAX_SEATS)), np.zeros((2, MAX_SEATS)), s.round
    for seat in range(s.players):
        due[0, seat], due[1, seat] = kernel.share_of_win(s, seat), kernel.share_of_points(s, seat)
    for lesson in outlooks[::-1]:
        for kind in range(2):
            for place in range(s.players):
                seat = lesson.seats[place]
                if lesson.round < later:
                    due[kind, seat] = TRACE * due[kind, seat] + (1 - TRACE) * judged[kind, seat]
                    judged[kind, seat] = 0
                judged[kind, seat] += lesson.starts * lesson.shares[kind, place] / VIEWERS
                lesson.shares[kind, place] = due[kind, seat]
        later = lesson.round


@compiled
def play_game(
    table: Table, desk: Desk, networks: Records, weights: Weights, choices: Records,
    outlooks: Records,
) -> None:  # fmt: skip
    """Play one game, and add its lessons.

    The value gets lessons at the start of each round. It also gets one at the first choice after
    sealed moves, because the search asks it there.
    """
    s, scratch, first, revealed = table.state, desk.scratch, desk.outlooks, False
    rules.set_up(s)
    while rules.actors(s):
        seat, before, sealed = kernel.first_actor(rules.actors(s)), s.round, rules.is_sealed(s)
        if seat != CHANCE and revealed and not sealed:
            rules.list_moves(s, seat, scratch)
            if scratch.count > 1:
                look_out(s, seat, False, desk, networks[0], outlooks[desk.outlooks])
                revealed = False
        studied = uniform(scratch, CHOICES) < (SEALED_STUDIED if sealed else STUDIED)
        if seat != CHANCE and table.players[seat].learns and studied:
            desk.choices += study(table, seat, desk, networks, weights, choices[desk.choices])
        take_step(s, table, SHARPNESS, scratch, networks, weights)
        revealed |= sealed
        if s.round > before and rules.actors(s):
            viewer = below(scratch, CHOICES, s.players)
            for _ in range(VIEWERS):
                look_out(s, viewer, True, desk, networks[0], outlooks[desk.outlooks])
                viewer = (viewer + 1 + below(scratch, CHOICES, s.players - 1)) % s.players
    look_back(s, outlooks[first : desk.outlooks])
    for seat in range(s.players):
        # Drop the game's outlooks, as the value assumes that all seats play well.
        if table.players[seat].network == HEURISTIC:
            desk.outlooks = first
        if table.yardstick and table.players[seat].learns:
            desk.wins[0] += kernel.share_of_win(s, seat)
            desk.wins[1] += 1 / s.players


@compiled
def gather(
    tables: Records, desks: Box, networks: Records, weights: Box, choices: Records,
    outlooks: Records,
) -> None:  # fmt: skip
    """Play whole games until there is no room for the lessons of another."""
    desk = desks[0]
    desk.games = desk.choices = desk.outlooks = 0
    while desk.choices + ROOM <= len(choices) and desk.outlooks + ROOM <= len(outlooks):
        play_game(tables[desk.table], desk, networks, weights[0], choices, outlooks)
        desk.table, desk.games = (desk.table + 1) % len(tables), desk.games + 1
