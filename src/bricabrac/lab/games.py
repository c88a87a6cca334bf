"""Playing a run of numbered games between built-in bots."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bricabrac.bots import arena
from bricabrac.bots.search_state import new_study
from bricabrac.bots.weights import network_for, weights_of
from bricabrac.engine.kernel import MAX_STEPS, WHOLE_WIN
from bricabrac.engine.match import Match
from bricabrac.engine.scratch import SCRATCH
from bricabrac.jit import Box, Ints, Records


class Played(NamedTuple):
    """Results by game. In game g, bot b sat in seat b + g, counted round the table."""

    rounds: Ints
    decisions: Ints
    scores: Ints  # by game and seat
    logs: list[Ints]  # if they were asked for

    @property
    def wins(self) -> Ints:
        best = self.scores == self.scores.max(axis=1, keepdims=True)
        return np.asarray(best * (WHOLE_WIN // best.sum(axis=1, keepdims=True)))


def by_bot(by_seat: Ints) -> Ints:
    """Columns by seat as columns by bot, for whole deals."""
    games, players = by_seat.shape
    seats = (np.arange(games)[:, None] + np.arange(players)) % players
    return np.take_along_axis(by_seat, seats, axis=1)


def play_compiled(
    table: Match,
    levels: Sequence[int],
    seed: int,
    deals: range,
    keep_logs: bool = False,
    weights: Records | None = None,
    network: Box | None = None,
) -> Played:
    players = len(levels)
    results = np.zeros((len(deals) * players, arena.SCORES + players), np.int64)
    buffer, logs = np.empty(MAX_STEPS * (8 if keep_logs else 1), np.int16), []
    study, worlds = new_study(table.state)
    weights = np.repeat(weights_of(table.book), players) if weights is None else weights
    network = network_for(table.book, table.edition) if network is None else network
    states, scratches, done = np.repeat(table.state, 2), np.zeros(2, SCRATCH), 0
    while done < len(results):
        rest = results[done:]
        count = arena.play_games(
            *(states, np.array(levels), seed, deals.start * players + done, rest, buffer),
            *(keep_logs, worlds, study, scratches, weights, network),
        )
        if keep_logs:
            ends = rest[:count, arena.LOG_END]
            logs += np.split(buffer[: ends[-1]].copy(), ends[:-1])
        done += count
    rounds, decisions = results[:, arena.ROUNDS], results[:, arena.DECISIONS]
    return Played(rounds, decisions, results[:, arena.SCORES :], logs)
