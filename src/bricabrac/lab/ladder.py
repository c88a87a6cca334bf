"""Any number of bots, ranked by duels in which two share the seats of a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from bricabrac.engine.contract import Rulebook
from bricabrac.engine.kernel import WHOLE_WIN
from bricabrac.engine.match import Match, name_players
from bricabrac.errors import BricabracError
from bricabrac.formats.edition import Edition, EditionSource
from bricabrac.games.registry import find_game
from bricabrac.jit import Floats
from bricabrac.lab.entrants import (
    Entrant,
    are_built_in,
    enter,
    labels_of,
    play_in_python,
    play_seeds,
)
from bricabrac.lab.games import by_bot
from bricabrac.lab.intervals import FEWEST_SEEDS, interval, share_interval
from bricabrac.lab.luck import check_luck, less_luck
from bricabrac.lab.ratings import rate
from bricabrac.lab.run import Progress, Run, check_count, choose_seed


@dataclass(frozen=True)
class Duels:
    """They are numbered seed by seed, and within a seed pair by pair."""

    book: Rulebook
    edition: Edition
    players: int
    entrants: tuple[Entrant, ...]
    seed: int
    deducts_luck: bool

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        return [*combinations(range(len(self.entrants)), 2)]

    @property
    def splits(self) -> list[int]:
        """How many seats a pair's first has. At an odd table, each has the larger part once."""
        return sorted({self.players // 2, (self.players + 1) // 2})

    @property
    def games(self) -> int:
        """In one duel."""
        return self.players * len(self.splits)

    def play(self, numbers: range) -> Floats:
        """For each duel, its first bot's wins and luck."""
        table, count = Match(self.book, self.edition, self.players), len(self.pairs)
        results = np.zeros((len(numbers), 2))
        for place, number in enumerate(numbers[:count]):
            start, pair = divmod(number, count)
            first, second = (self.entrants[bot] for bot in self.pairs[pair])
            seeds = range(start, start + len(numbers[place::count]))
            for seats in self.splits:
                bots = [first] * seats + [second] * (self.players - seats)
                for column, by_seat in enumerate(self._results(table, bots, seeds)):
                    own = by_bot(by_seat)[:, :seats]
                    results[place::count, column] += own.reshape(len(seeds), -1).sum(axis=1)
        return results

    def _results(self, table: Match, bots: Sequence[Entrant], seeds: range) -> list[Floats]:
        """The wins by game and seat, and then the luck if it is judged."""
        if self.is_compiled:
            return [play_seeds(table, bots, self.seed, seeds).wins / WHOLE_WIN]
        played, luck = play_in_python(table, bots, self.seed, seeds, self.deducts_luck)
        return [played.wins / WHOLE_WIN, luck] if self.deducts_luck else [played.wins / WHOLE_WIN]

    @property
    def is_compiled(self) -> bool:
        return are_built_in(self.entrants) and not self.deducts_luck


class Ladder:
    """`games` counts those of all pairs."""

    def __init__(self, duels: Duels, results: Floats, run: Run) -> None:
        seeds, pairs = len(results) // len(duels.pairs), len(duels.pairs)
        self._duels, self._seconds = duels, run.seconds
        wins, luck = results[: seeds * pairs].T.reshape(2, seeds, pairs)
        self._wins = less_luck(wins, luck) if duels.deducts_luck else wins
        self.games, self.interrupted = seeds * pairs * duels.games, run.interrupted
        self.games_for_intervals = FEWEST_SEEDS * pairs * duels.games

    def to_dict(self) -> dict[str, Any]:
        """What `rank --json` prints."""
        duels = self._duels
        return {
            "game": duels.book.name,
            "edition": duels.edition.name,
            "players": duels.players,
            "seed": duels.seed,
            "deduct_luck": duels.deducts_luck,
            "games": self.games,
            "seconds": self._seconds,
            "interrupted": self.interrupted,
            "bots": self._standings() if self.games else [],
        }

    def _standings(self) -> list[dict[str, Any]]:
        duels, names = self._duels, labels_of(self._duels.entrants)
        ratings, errors = rate(duels.pairs, self._wins, duels.games)
        order = np.argsort(-ratings, kind="stable")
        return [
            {
                "name": names[bot],
                "rating": float(ratings[bot]),
                "interval": interval(float(ratings[bot]), float(errors[bot]), len(self._wins)),
                "against": {
                    names[other]: self._duel(bot, other) for other in order if other != bot
                },
            }
            for bot in order
        ]

    def _duel(self, bot: int, other: int) -> dict[str, object]:
        pair = self._duels.pairs.index((min(bot, other), max(bot, other)))
        first = self._wins[:, pair] / self._duels.games
        shares = first if bot < other else 1 - first
        mean, error = float(shares.mean()), float(shares.std()) / max(len(shares) - 1, 1) ** 0.5
        mean = min(max(mean, 0), 1)  # less its luck, a share may stray beyond these
        return {"win_rate": mean, "interval": share_interval(mean, error, len(shares))}


def rank(
    game: str,
    bots: Sequence[str],
    games: int,
    players: int | None = None,
    edition: EditionSource = "standard",
    seed: int | None = None,
    *,
    deduct_luck: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Ladder:
    """Let every pair of bots play the same seeds, for `games` in all, rounded up to whole seeds.

    One seed gives one result, however the work is shared out. Ctrl-C gives what has finished.
    """
    book = find_game(game)
    rules, entrants, run = book.edition.load(edition), enter(bots, book), Run(workers, scheduler)
    if len(entrants) < 2:
        raise BricabracError(f"a ladder needs two bots or more, not {len(entrants)}")
    check_count("games", games, 1, 10**8)
    seats = len(name_players(book, rules, rules.usual_players if players is None else players))
    if deduct_luck:
        check_luck(book, rules)
    duels = Duels(book, rules, seats, entrants, choose_seed(seed), deduct_luck)
    seeds = max(2, -(-games // (duels.games * len(duels.pairs))))  # one would show no spread
    results, done = np.zeros((seeds * len(duels.pairs), 2)), 0
    with run.batches(duels.play, len(results), duels.is_compiled) as batches:
        for batch in batches:
            results[done : done + len(batch)] = batch
            done += len(batch)
            if progress:
                progress(done * duels.games, len(results) * duels.games)
    return Ladder(duels, results[:done], run)
