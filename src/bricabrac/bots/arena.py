"""Games between built-in bots, in compiled code.

When a bot must search, its table returns to Python, which calls the search. If the code here called
the search itself, the search would be compiled a second time, even for users who never need it.
"""

from collections.abc import Sequence
from typing import Annotated, Protocol

import numpy as np

from bricabrac.bots import policy, search
from bricabrac.bots.expert.files import networks_for
from bricabrac.bots.levels import Level, Method
from bricabrac.bots.search_state import new_search_state
from bricabrac.bots.weights import own_weights_of
from bricabrac.engine import kernel
from bricabrac.engine.contract import State
from bricabrac.engine.kernel import rules
from bricabrac.engine.match import Match
from bricabrac.engine.scratch import CHOICES, DRAWS, SCRATCH, Scratch, by_weight, reseed, uniform
from bricabrac.engine.steps import CHANCE, MAX_STEPS
from bricabrac.jit import Box, Float, Ints, Long, Records, clone, compiled, layout

ROUNDS, DECISIONS, LOG_END, SCORES = range(4)  # a result's columns. Seat n's score is at SCORES + n


class Player(Protocol):
    """A level in the form that compiled code reads."""

    method: Long
    blur: Float


class Table(Protocol):
    state: Annotated[State, "state"]
    known: Annotated[State, "state"]  # what the bot that moves can see
    scratch: Annotated[Scratch, SCRATCH]
    rotation: Long  # player p sits in seat (p + rotation) % players
    length: Long  # of the log
    decisions: Long
    waits: Long  # whether the table waits for Python, usually to run a search
    searcher: Long  # the player that the table waits for
    # Only for tables with a learner.
    reward: Float
    over: Long


class Arena:
    """Tables at which built-in bots play.

    A player is an index into `levels`. It also indexes `players`, `weights` and `searches`.
    """

    def __init__(self, match: Match, levels: Sequence[Level], tables: int = 1) -> None:
        book, edition = match.book, match.edition
        for level in levels:
            level.check(book)
        self.players = np.zeros(len(levels), layout(Player))
        self.players["method"] = [level.method for level in levels]
        self.players["blur"] = [level.blur for level in levels]
        # None if the game has no bot. Numba then leaves out the code that reads the weights.
        self.weights = (
            np.concatenate([own_weights_of(book, level) for level in levels]) if book.bot else None
        )
        learns = any(level.learned for level in levels)
        self.networks = networks_for(book, edition, lasting=True) if learns else None
        self._learned = [level.learned and self.networks is not None for level in levels]
        self.searches = {
            player: new_search_state(book, edition, level.simulations)
            for player, level in enumerate(levels)
            if level.method == Method.SEARCH
        }
        for player, box in self.searches.items():
            box["own_weights"] = own_weights_of(book, levels[player])
        self.tables = np.zeros(tables, layout(Table, state=book.state))
        self.tables["state"] = match.state
        self._known = clone(match.state)

    def waits(self, table: int) -> bool:
        return bool(self.tables["waits"][table])

    def search_turn(self, table: int, log: Ints) -> None:
        """Run the search that a table waits for, and play the turn that it finds."""
        player = self.tables["searcher"][table]
        box, networks = self.searches[player], self.networks if self._learned[player] else None
        seen = brief_search(self.tables, table, log, box, self._known)
        search.prepare(box, networks, self._known, seen)
        play_found_turn(self.tables, table, log, box, search.weigh(box, networks, 1.0))


@compiled
def brief_search(tables: Records, number: int, log: Ints, searches: Box, known: Box) -> Ints:
    """Set a search up for the seat to move, and fill `known` with what that seat knows.

    Returns the log as the seat has seen it.
    """
    table = tables[number]
    seat, seen = kernel.first_actor(rules.actors(table.state)), log[: table.length].copy()
    kernel.redact_steps(table.state, seat, seen)
    rules.observe(table.state, seat, known[0])
    searches[0].seat, searches[0].scratch.streams[CHOICES] = seat, table.scratch.streams[CHOICES]
    return seen


@compiled
def play_found_turn(tables: Records, number: int, log: Ints, searches: Box, turn: int) -> None:
    table, found = tables[number], searches[0]
    table.scratch.streams[CHOICES] = found.scratch.streams[CHOICES]
    for i in range(found.lengths[turn]):
        log[table.length + i] = kernel.take_step(table.state, found.seat, found.moves[turn, i])
    table.length += found.lengths[turn]
    table.decisions += found.lengths[turn]


@compiled
def play_bots(table: Table, log: Ints, players: Records, weights: Records | None) -> None:
    """Play until the game ends, a learner is to move, or a bot needs a search."""
    s, scratch, rotation = table.state, table.scratch, table.rotation
    length = not_chosen = table.length  # locals, since this is the lab's innermost loop
    table.waits = False
    while True:
        acting = rules.actors(s)
        if not acting:
            break
        seat, move = kernel.first_actor(acting), 0
        if seat == CHANCE:
            rules.list_draws(s, scratch)
            move = by_weight(scratch, uniform(scratch, DRAWS))
            not_chosen += 1
        else:
            number = seat - rotation if seat >= rotation else seat - rotation + s.players
            player = players[number]
            if player.method == Method.RANDOM:
                move = policy.random_move(s, seat, scratch)
            elif player.method == Method.OUTSIDE:
                break
            elif weights is not None:
                rules.observe(s, seat, table.known)
                own = weights[number]
                move = policy.heuristic_move(table.known, seat, scratch, own, player.blur)
                if player.method == Method.SEARCH and scratch.count > 1:
                    table.waits, table.searcher = True, number
                    break
        log[length] = kernel.take_step(s, seat, move)
        length += 1
    table.length = length
    table.decisions += length - not_chosen


@compiled
def play_games(
    tables: Box, players: Records, weights: Records | None, seed: int, first: int, period: int,
    results: Ints, log: Ints, kept: Ints,
) -> int:  # fmt: skip
    """Play the games numbered from `first`, and return how many were finished.

    Play stops when `results` or `kept` is full, or when the table waits for a search. Each run of
    `period` games shares a seed for its draws. The logs go into `kept`, unless that array is empty.
    """
    table, end = tables[0], 0
    for game in range(len(results)):
        if 0 < len(kept) < end + MAX_STEPS:
            return game
        if not table.waits:
            table.rotation = (first + game) % len(players)
            reseed(table.scratch, DRAWS, seed, (first + game) // period)
            reseed(table.scratch, CHOICES, seed, first + game)
            rules.set_up(table.state)
            table.length = table.decisions = 0
        play_bots(table, log, players, weights)
        if table.waits:
            return game
        for i in range(table.length if len(kept) else 0):
            kept[end] = log[i]
            end += 1
        results[game, ROUNDS], results[game, DECISIONS] = table.state.round, table.decisions
        results[game, LOG_END] = end
        for seat in range(len(players)):
            results[game, SCORES + seat] = rules.score(table.state, seat)
    return len(results)
