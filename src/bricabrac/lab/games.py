"""Playing a run of numbered games between built-in bots."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bricabrac.bots.arena import DECISIONS, LOG_END, ROUNDS, SCORES, Arena, play_games
from bricabrac.engine.kernel import WHOLE_WIN
from bricabrac.engine.steps import MAX_STEPS
from bricabrac.jit import Ints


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
    """Reorder each game's columns from seats to bots. The rows must be the games of whole seeds."""
    games, players = by_seat.shape
    seats = (np.arange(games)[:, None] + np.arange(players)) % players
    return np.take_along_axis(by_seat, seats, axis=1)


def period_of(bots: Sequence[object]) -> int:
    """How many rotations of the bots differ: 2 for A, B, A, B.

    A further rotation on the same seed would repeat a game, so it gets a new seed.
    """
    return next(n for n in range(1, len(bots) + 1) if [*bots[n:], *bots[:n]] == [*bots])


def play_compiled(
    arena: Arena, seed: int, seeds: range, keep_logs: bool = False, period: int | None = None
) -> Played:
    players, done = len(arena.players), 0
    company = arena.tables, arena.players, arena.weights
    results = np.zeros((len(seeds) * players, SCORES + players), np.int64)
    log, kept = np.empty(MAX_STEPS, np.int16), np.empty(8 * MAX_STEPS * keep_logs, np.int16)
    logs: list[Ints] = []
    while done < len(results):
        first, rest = seeds.start * players + done, results[done:]
        count = play_games(*company, seed, first, period or players, rest, log, kept)
        if keep_logs and count:
            ends = rest[:count, LOG_END]
            logs += np.split(kept[: ends[-1]].copy(), ends[:-1])
        if arena.waits(0):
            arena.search_turn(0, log)
        done += count
    rounds, decisions = results[:, ROUNDS], results[:, DECISIONS]
    return Played(rounds, decisions, results[:, SCORES:], logs)
