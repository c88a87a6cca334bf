"""`rank`: bots rated by duels, in which two bots share the seats of a table."""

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
    """All duels of a run. A duel is one pair of bots on one seed, in every rotation of the seats.

    Duels are numbered seed by seed, and within a seed pair by pair.
    """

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
        """How many seats a pair's first bot has: half, or at an odd table both nearest numbers."""
        return sorted({self.players // 2, (self.players + 1) // 2})

    @property
    def games(self) -> int:
        """The number of games in one duel."""
        return self.players * len(self.splits)

    def play(self, numbers: range) -> Floats:
        """Play these duels. Each gets a row with the wins and the luck of its pair's first bot."""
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
    """What `rank` found. `to_dict` has the ratings.

    The ratings are the Bradley-Terry fit to each pair's shares of the wins, on the Elo scale. So a
    lead of 100 means 64% of the wins. Strength need not be transitive: A may beat B, B beat C, and
    C beat A. Only the shares can show that.

    Only differences within one ladder mean anything. The rating 0 is the bots' mean, in which a bot
    has more weight if it is measured more exactly. Each side of a pair is given half a win, so a
    bot that never wins still has a finite rating. That rating is only an upper bound.

    Attributes:
        games: The number of games that were played, by all pairs together.
        games_for_intervals: The fewest games with which this ladder would have intervals.
        interrupted: Whether the run ended early, by Ctrl-C or by losing its Dask scheduler.

    Example:
        >>> from bricabrac import lab
        >>> ladder = lab.rank("klunker", ["random", "normal"], games=40, seed=1)
        >>> ladder.games, ladder.games_for_intervals
        (40, 120)
        >>> best = ladder.to_dict()["bots"][0]
        >>> best["name"], best["interval"], best["against"]["random"]["win_rate"] > 0.5
        ('normal', None, True)
    """

    def __init__(self, duels: Duels, results: Floats, run: Run) -> None:
        seeds, pairs = len(results) // len(duels.pairs), len(duels.pairs)
        self._duels, self._seconds = duels, run.seconds
        wins, luck = results[: seeds * pairs].T.reshape(2, seeds, pairs)
        self._wins = less_luck(wins, luck) if duels.deducts_luck else wins
        self.games, self.interrupted = seeds * pairs * duels.games, run.interrupted
        self.games_for_intervals = FEWEST_SEEDS * pairs * duels.games

    def to_dict(self) -> dict[str, Any]:
        """Return the ladder as plain data, as `bricabrac rank --json` prints it.

        Returns:
            A dict with `game`, `edition`, `players`, `seed`, `deduct_luck`, `games`, `seconds`,
            `interrupted` and `bots`. `bots` lists the best bot first. Each has `name`, `rating`,
            the rating's `interval`, and `against`. `against` maps each other bot's name to the
            `win_rate` against that bot and its `interval`. An interval is the 95% interval as
            `[low, high]`, or None with fewer than 30 seeds.
        """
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
        mean = min(max(mean, 0), 1)  # with the luck deducted, a share may stray outside 0 to 1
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
    """Rate bots by letting every pair of them play the same seeds.

    The two bots of a pair take half of the seats each, and play each seed in every rotation of the
    seats. With an odd number of seats, the two bots alternate in taking the extra seat.
    `help(bricabrac.lab)` explains seeds and intervals, your own bots, and Dask.

    Deducting luck saves games when slow bots are close in strength. The networks of `expert` judge
    each seat's chance before and after every run of draws. The change is that seat's luck, and is
    taken off its result. If a built-in bot chooses its secret pick at random, that choice counts
    as luck too. Luck has a mean of zero however badly the networks judge, so no bot is favoured.
    Judging takes up to a tenth of a second a game, so for quick bots it is better to play more
    games.

    Args:
        game: The game's name, as for `bricabrac.new_game`.
        bots: Two bots or more. Each is a spec as for `bricabrac.make_bot`, or a rival's id.
        games: The number of games for all pairs together. It is rounded up, because every pair
            plays every rotation of each seed. A run has at least two seeds.
        players: The number of seats. None means 4, or the nearest number that the edition allows.
        edition: A built-in name, the path of an edition file, or a mapping.
        seed: The same seed gives the same ladder, however many workers play. With None, a seed is
            drawn, and `Ladder.to_dict` reports it.
        deduct_luck: Whether to deduct luck. The edition must be one that `expert` has learned.
        workers: How many threads or processes play. None uses all cores.
        scheduler: The address of a Dask scheduler, to play on its cluster.
        progress: A function that is called as `progress(done, total)`, with numbers of games.

    Returns:
        The ladder. After Ctrl-C, it covers the seeds that every pair had finished.

    Raises:
        EditionError: If the edition cannot be read or played.
        BricabracError: If the game or a bot is unknown, there are fewer than two bots, or a number
            is out of range. Also if luck cannot be deducted in this edition, the scheduler cannot
            be reached, or a bot of your own fails.

    Example:
        >>> from bricabrac import lab
        >>> ladder = lab.rank("fundstuecke", ["random", "normal"], games=60, players=3, seed=1)
        >>> [bot["name"] for bot in ladder.to_dict()["bots"]]
        ['normal', 'random']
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
    seeds = max(2, -(-games // (duels.games * len(duels.pairs))))  # a variance needs two
    results, done = np.zeros((seeds * len(duels.pairs), 2)), 0
    with run.batches(duels.play, len(results), duels.is_compiled) as batches:
        for batch in batches:
            results[done : done + len(batch)] = batch
            done += len(batch)
            if progress:
                progress(done * duels.games, len(results) * duels.games)
    return Ladder(duels, results[:done], run)
