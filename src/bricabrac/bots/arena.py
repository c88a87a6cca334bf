"""Games between built-in bots, wholly in compiled code."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple, Protocol

import numpy as np

from bricabrac.bots import policy
from bricabrac.bots.levels import Level, Method
from bricabrac.bots.policy import Weights
from bricabrac.bots.search import prepare, weigh
from bricabrac.bots.search_state import SearchState, new_search_state
from bricabrac.bots.weights import weights_of
from bricabrac.engine import kernel
from bricabrac.engine.contract import State
from bricabrac.engine.kernel import rules
from bricabrac.engine.match import Match
from bricabrac.engine.scratch import CHOICES, DRAWS, SCRATCH, Scratch, by_weight, reseed, uniform
from bricabrac.engine.steps import CHANCE, MAX_STEPS
from bricabrac.jit import Box, Float, Ints, Long, Records, compiled, copy, layout

ROUNDS, DECISIONS, LOG_END, SCORES = range(4)  # the columns of a result; a score for each seat
_NO_WEIGHTS = np.zeros(1, [("unused", "i1")])


class Player(Protocol):
    """A level in the form that compiled code reads."""

    method: Long
    blur: Float
    budget: Long
    by_effort: Long
    weights: Annotated[Weights, "weights"]


class Table(Protocol):
    state: Annotated[State, "state"]
    known: Annotated[State, "state"]  # to the bot that moves
    scratch: Annotated[Scratch, SCRATCH]
    rotation: Long  # player p sits in seat p + this, counted round the table
    length: Long  # of the log
    decisions: Long
    # For a learner.
    reward: Float
    over: Long


class Arena(NamedTuple):
    tables: Records
    players: Records
    searches: Box | None  # None for a game that has no bot, which leaves that code out


def new_arena(match: Match, levels: Sequence[Level], tables: int = 1) -> Arena:
    book = match.book
    for level in levels:
        level.check(book)
    weights = weights_of(book) if book.bot else _NO_WEIGHTS
    players = np.zeros(len(levels), layout(Player, weights=weights.dtype))
    players["weights"] = weights
    for player, level in zip(players, levels, strict=True):
        player["method"], player["blur"] = level.method, level.blur
        player["budget"], player["by_effort"] = level.simulations or 0, level.simulations is None
    laid = np.zeros(tables, layout(Table, state=book.state))
    laid["state"] = match.state
    return Arena(laid, players, new_search_state(book, match.edition) if book.bot else None)


@compiled
def search_turn(table: Table, log: Ints, seat: int, player: Player, search: SearchState) -> None:
    """Play `hard`'s whole turn."""
    seen = log[: table.length].copy()
    kernel.veil_steps(table.state, seat, seen)
    search.seat, search.budget, search.by_effort = seat, player.budget, player.by_effort
    copy(player.weights, search.weights)
    search.scratch.streams[CHOICES] = table.scratch.streams[CHOICES]
    prepare(search, table.known, seen)
    turn = weigh(search, search.budget)
    table.scratch.streams[CHOICES] = search.scratch.streams[CHOICES]
    for i in range(search.lengths[turn]):
        log[table.length + i] = kernel.take_step(table.state, seat, search.moves[turn, i])
    table.length += search.lengths[turn]


@compiled
def play_bots(table: Table, log: Ints, players: Records, searches: Box | None) -> None:
    """Play until the end, or the learner's turn."""
    s, scratch, rotation = table.state, table.scratch, table.rotation
    length = not_chosen = table.length  # locals, since this is the lab's innermost loop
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
            player = players[seat - rotation if seat >= rotation else seat - rotation + s.players]
            if player.method == Method.RANDOM:
                move = policy.random_move(s, scratch)
            elif player.method == Method.OUTSIDE:
                break
            elif searches is not None:
                rules.observe(s, seat, table.known)
                move = policy.heuristic_move(
                    table.known, seat, scratch, player.weights, player.blur
                )
                if player.method == Method.SEARCH and scratch.count > 1:
                    table.length = length
                    search_turn(table, log, seat, player, searches[0])
                    length = table.length
                    continue
        log[length] = kernel.take_step(s, seat, move)
        length += 1
    table.length = length
    table.decisions += length - not_chosen


@compiled
def play_games(arena: Arena, seed: int, first: int, results: Ints, logs: Ints, keep: bool) -> int:
    """Play the games numbered from `first`, until `results` or the kept `logs` are full.

    Gives the number played.
    """
    table, start = arena.tables[0], 0
    for game in range(len(results)):
        if start + MAX_STEPS > len(logs):
            return game
        deal, table.rotation = divmod(first + game, len(arena.players))
        reseed(table.scratch, DRAWS, seed, deal)
        reseed(table.scratch, CHOICES, seed, first + game)
        rules.set_up(table.state)
        table.length = table.decisions = 0
        play_bots(table, logs[start:], arena.players, arena.searches)
        start += table.length * keep
        results[game, ROUNDS], results[game, DECISIONS] = table.state.round, table.decisions
        results[game, LOG_END] = start
        for seat in range(len(arena.players)):
            results[game, SCORES + seat] = rules.score(table.state, seat)
    return len(results)
