"""Many tables that play on together, each stopping wherever a network is asked."""

import os
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from enum import IntEnum
from random import Random
from typing import Annotated, Protocol

import numpy as np

from bricabrac.bots.expert.inputs import AnyInputs, describe, game_expert, inputs_layout
from bricabrac.bots.levels import EASY
from bricabrac.bots.policy import Weights, heuristic_move
from bricabrac.bots.weights import weights_of
from bricabrac.engine import kernel
from bricabrac.engine.contract import Rulebook, State
from bricabrac.engine.kernel import rules
from bricabrac.engine.scratch import DRAWS, MAX_SEATS, SCRATCH, Scratch, below, by_weight, uniform
from bricabrac.engine.steps import CHANCE
from bricabrac.formats.edition import Edition
from bricabrac.jit import Box, Float, Int, Ints, Layout, Long, Records, compiled, copy, layout

WIDTH = 14  # moves that the policy is shown. The rare choice that is wider loses some at random
MIXED = 4  # one table in so many has seats that do not learn
BLUR = EASY.blur


class Role(IntEnum):
    LEARNER = 0
    FROZEN = 1  # an earlier policy, or the one that is to be beaten
    HEURISTIC = 2


class Table(Protocol):
    state: Annotated[State, "state"]
    roles: Annotated[Ints, "i2", MAX_SEATS]
    moves: Annotated[Ints, "i2", WIDTH]
    count: Long
    mover: Long
    round: Long  # of the last stop
    blur: Float  # of the heuristic


class Stop(Protocol):
    """A choice, or with no options the start of a round. All of it is `Int`s, for one tensor."""

    position: Annotated[object, "position"]
    secrets: Annotated[object, "secrets"]
    options: Annotated[Records, "option", WIDTH]
    count: Int
    sealed: Int
    players: Int
    seats: Annotated[Ints, "i2", MAX_SEATS]  # in the order of the inputs; the mover is first
    roles: Annotated[Ints, "i2", MAX_SEATS]  # in the same order
    ended: Int  # whether a game did, since the last stop
    scores: Annotated[Ints, "i2", MAX_SEATS]  # of that game, by seat


def stop_layout(book: Rulebook) -> Layout:
    assert book.expert
    position, option, secrets = book.expert.POSITION, book.expert.OPTION, book.expert.SECRETS
    return layout(Stop, position=position, option=option, secrets=secrets)


@compiled
def start_anew(table: Table, scratch: Scratch, stop: Stop) -> None:
    s, roles = table.state, table.roles
    stop.ended = True
    for seat in range(s.players):
        stop.scores[seat], other = rules.score(s, seat), below(scratch, DRAWS, seat + 1)
        roles[seat], roles[other] = roles[other], roles[seat]
    rules.set_up(s)
    table.round = 1


@compiled
def play_to_stop(table: Table, scratch: Scratch, weights: Weights, stop: Stop) -> int:
    """Gives the seat that is asked, and leaves its moves on offer."""
    s = table.state
    while True:
        if not rules.actors(s):
            start_anew(table, scratch, stop)
        seat = kernel.first_actor(rules.actors(s))
        if seat == CHANCE:
            if s.round > table.round:
                scratch.count = 0
                return below(scratch, DRAWS, s.players)
            rules.list_draws(s, scratch)
            move = by_weight(scratch, uniform(scratch, DRAWS))
        elif table.roles[seat] == Role.HEURISTIC:
            move = heuristic_move(s, seat, scratch, weights, table.blur)
        else:
            rules.list_moves(s, scratch)
            if scratch.count > 1:
                return seat
            move = scratch.moves[0]
        rules.apply(s, seat, move)


@compiled
def write_stop(table: Table, scratch: Scratch, inputs: AnyInputs, stop: Stop) -> None:
    s = table.state
    while scratch.count > WIDTH:
        scratch.count -= 1
        for i in range(below(scratch, DRAWS, scratch.count), scratch.count):
            scratch.moves[i] = scratch.moves[i + 1]
    describe(s, table.mover, scratch, inputs)
    game_expert.describe_secrets(s, inputs)
    copy(inputs.position, stop.position)
    copy(inputs.secrets, stop.secrets)
    for i in range(scratch.count):
        table.moves[i] = scratch.moves[i]
        copy(inputs.options[i], stop.options[i])
    stop.count = table.count = scratch.count
    stop.sealed, stop.players, table.round = rules.is_sealed(s), s.players, s.round
    for place in range(MAX_SEATS):
        seat = inputs.seats[place] if place < s.players else place
        stop.seats[place], stop.roles[place] = seat, table.roles[seat]


@compiled
def step(
    tables: Records, choices: Ints, stops: Records, scratches: Box, inputs: Box, weights: Box
) -> None:
    for i in range(len(tables)):
        table, stop = tables[i], stops[i]
        if table.count:
            rules.apply(table.state, table.mover, table.moves[choices[i]])
        stop.ended = False
        table.mover = play_to_stop(table, scratches[0], weights[0], stop)
        write_stop(table, scratches[0], inputs[0], stop)


def _settings(book: Rulebook, dice: Random) -> Iterator[tuple[Edition, int]]:
    """Editions and player counts, without end. The built-in ones come most."""
    assert book.expert
    built_in = list(map(book.edition.built_in, book.edition.built_in_names()))
    while True:
        point, edition = dice.random(), dice.choice(built_in)
        if point < 0.3:
            yield built_in[0], built_in[0].usual_players
        elif point < 0.7:
            yield edition, dice.randint(edition.min_players, edition.max_players)
        else:
            players = dice.choice([2, 3, 3, 4, 4, 4, 5, 5, 6])
            changes = {"base": "standard", "min_players": players, "max_players": players}
            variant = book.edition.resolve(changes | book.expert.variant(dice))
            if book.expert.is_familiar(variant):
                yield variant, players


def _rivals(players: int, dice: Random) -> list[Role]:
    """At a mixed table."""
    if dice.random() < 0.2:
        return [Role.HEURISTIC] * (players - 1)
    return dice.choices(list(Role), [3, 5, 1], k=players - 1)


def lay_tables(book: Rulebook, count: int, dice: Random, against_frozen: bool) -> Records:
    """The mixed tables come first. `against_frozen`, all are the usual table, with one learner."""
    tables = np.zeros(count, layout(Table, state=book.state))
    standard, settings = book.edition.built_in("standard"), _settings(book, dice)
    for number in range(count):
        edition, players = (standard, standard.usual_players) if against_frozen else next(settings)
        state = book.lay_out(edition)
        state["players"] = players
        kernel.restart(state)
        tables["state"][number], tables["round"][number] = state[0], 1
        if against_frozen:
            tables["roles"][number, 1:players] = Role.FROZEN
        elif number < count // MIXED:
            tables["roles"][number, 1:players] = rivals = _rivals(players, dice)
            tables["blur"][number] = dice.choice([0, BLUR]) * (set(rivals) != {Role.HEURISTIC})
    return tables


class Tables:
    """`stops` is written in place, and so may be a tensor's memory."""

    def __init__(self, book: Rulebook, tables: Records, stops: Records, dice: Random) -> None:
        self._tables, self._stops, self._weights = tables, stops, weights_of(book)
        self._pool, size = ThreadPoolExecutor(os.cpu_count()), max(256, len(tables) // 32)
        self._parts = [slice(first, first + size) for first in range(0, len(tables), size)]
        self._scratches = np.zeros((len(self._parts), 1), SCRATCH)
        self._scratches["streams"] = [[[dice.getrandbits(64) for _ in "ab"]] for _ in self._parts]
        self._inputs = np.zeros((len(self._parts), 1), inputs_layout(book))

    def start_step(self, choices: Ints) -> list[Future[None]]:
        """Play the options at these places, and go on to each table's next stop."""
        return [
            self._pool.submit(
                step, self._tables[part], choices[part], self._stops[part], *memory, self._weights
            )
            for part, *memory in zip(self._parts, self._scratches, self._inputs, strict=True)
        ]
