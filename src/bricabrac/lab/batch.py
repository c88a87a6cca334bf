"""A batch of seeds, played and summed. Sums are whole numbers, so their order cannot matter."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from bricabrac.engine.contract import Rulebook, Topic
from bricabrac.engine.kernel import WHOLE_WIN
from bricabrac.engine.match import Match
from bricabrac.engine.measures import COUNTERS, tally_log
from bricabrac.formats.edition import Edition
from bricabrac.jit import Ints
from bricabrac.lab import topics
from bricabrac.lab.entrants import Entrant, are_built_in, equals_among, play_seeds
from bricabrac.lab.games import Played, by_bot, period_of
from bricabrac.lab.topics import ALL_COUNTERS


@dataclass(frozen=True)
class Job:
    book: Rulebook
    editions: tuple[Edition, ...]
    entrants: tuple[Entrant, ...]
    seed: int
    measures: bool
    keep_games: bool = False
    keep_logs: bool = False

    @property
    def is_compiled(self) -> bool:
        return are_built_in(self.entrants)

    @property
    def period(self) -> int:
        return period_of([entrant.kind for entrant in self.entrants])

    def hasty(self) -> "Job":
        """A job that runs the same compiled code with the least search, to compile it quickly."""
        levels = [replace(e.level, simulations=1) for e in self.entrants if e.level]
        return replace(self, entrants=tuple(Entrant("", level) for level in levels))

    def topics(self, edition: Edition) -> list[Topic]:
        own = self.book.lab.topics(edition) if self.measures and self.book.lab else ()
        return [*topics.of_any_game(self.entrants), *own]


@dataclass
class Sums:
    """Counters summed over seeds. `totals` has all counters of one edition, then of the next."""

    seeds: int = 0
    totals: Ints = field(default_factory=lambda: np.zeros((), np.int64))
    products: Ints = field(default_factory=lambda: np.zeros((), np.int64))  # see `paired_counters`

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(
            self.seeds + other.seeds, self.totals + other.totals, self.products + other.products
        )


class Batch(NamedTuple):
    seeds: range
    sums: Sums
    played: list[Played]  # by edition, if the job keeps games


def paired_counters(job: Job) -> list[tuple[int, int]]:
    """The pairs of counters whose products give the variance of each ratio and of its changes."""
    groups: dict[tuple[str, int], list[int]] = {}
    for place, edition in enumerate(job.editions):
        for topic in job.topics(edition):
            for row, ratio in enumerate(topic.ratios):
                groups.setdefault((topic.title, row), []).extend(
                    place * ALL_COUNTERS + c for c in (ratio.above, ratio.below)
                )
    return sorted({(a, b) for group in groups.values() for a in group for b in group if a <= b})


def play_batch(job: Job, seeds: range) -> Batch:
    rows, kept = [], []
    for edition in job.editions:
        table = Match(job.book, edition, len(job.entrants))
        played = play_seeds(table, job.entrants, job.seed, seeds, job.keep_logs or job.measures)
        rows.append(_count(job, table, played))
        kept.append(played if job.keep_logs else played._replace(logs=[]))
    counts = np.vstack(rows)
    products = np.array([counts[a] @ counts[b] for a, b in paired_counters(job)])
    return Batch(
        seeds, Sums(len(seeds), counts.sum(axis=1), products), kept if job.keep_games else []
    )


def _count(job: Job, table: Match, played: Played) -> Ints:
    """The counters of one edition's games, by counter and seed."""
    games, players = played.scores.shape
    counts = np.zeros((ALL_COUNTERS, games // players), np.int64)

    def put(first: int, by_game: Ints) -> None:
        by_seed = by_game.reshape(games // players, players, -1).sum(axis=1).T
        counts[first : first + len(by_seed)] = by_seed

    if job.measures and table.book.lab:
        own, states = np.zeros((games, COUNTERS), np.int64), np.repeat(table.state, 2)
        for log, row in zip(played.logs, own, strict=True):
            tally_log(states, log, row)
        put(0, own)
    wins, ranked = played.wins, np.sort(played.scores)
    counts[topics.GAMES], counts[topics.WHOLE_WINS] = players, players * WHOLE_WIN
    put(topics.ROUNDS, played.rounds)
    put(topics.DECISIONS, played.decisions)
    put(topics.TIES, ranked[:, -1] == ranked[:, -2])
    put(topics.WINNING_SCORE, ranked[:, -1])
    put(topics.MARGIN, ranked[:, -1] - ranked[:, -2])
    put(topics.BOT_WINS, by_bot(wins))
    put(topics.BOT_SCORES, by_bot(played.scores))
    put(topics.SEAT_WINS, wins)
    for kind, equals in enumerate(equals_among(job.entrants)):
        counts[topics.KIND_WINS + kind] = counts[topics.BOT_WINS :][equals].sum(axis=0)
        counts[topics.KIND_SCORES + kind] = counts[topics.BOT_SCORES :][equals].sum(axis=0)
        counts[topics.KIND_GAMES + kind] = len(equals) * players
        counts[topics.KIND_WHOLE_WINS + kind] = len(equals) * players * WHOLE_WIN
    return counts
