"""A batch of deals, played and summed. Sums are whole numbers, so their order cannot matter."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from bricabrac.bots.arena import Arena
from bricabrac.engine.contract import Rulebook, Topic
from bricabrac.engine.kernel import WHOLE_WIN
from bricabrac.engine.match import Match
from bricabrac.engine.measures import COUNTERS, tally_log
from bricabrac.formats.edition import Edition
from bricabrac.jit import Ints
from bricabrac.lab.entrants import Entrant, play_in_python
from bricabrac.lab.games import Played, by_bot, period_of, play_compiled

# The counters that every game has follow the game's own.
GAMES, WHOLE_WINS, ROUNDS, DECISIONS, TIES, WINNING_SCORE, MARGIN, BOT_WINS = range(
    COUNTERS, COUNTERS + 8
)
BOT_SCORES, SEAT_WINS, ALL_COUNTERS = BOT_WINS + 6, BOT_WINS + 12, BOT_WINS + 18
BY_BOT, BY_SEAT, SCORES = "Wins by bot", "Wins by seat", "Scores"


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
        return all(entrant.level is not None for entrant in self.entrants)

    @property
    def period(self) -> int:
        return period_of([entrant.kind for entrant in self.entrants])

    def topics(self, edition: Edition) -> list[Topic]:
        names = [entrant.name for entrant in self.entrants]
        bots = [
            f"{name} ({i + 1})" if names.count(name) > 1 else name for i, name in enumerate(names)
        ]
        seats = range(len(bots))
        return [
            Topic(
                BY_BOT,
                "Each bot plays every deal from every seat. A tie splits the win.",
                True,
                [(name, BOT_WINS + i, WHOLE_WINS) for i, name in enumerate(bots)],
                has_par=True,
            ),
            Topic(
                BY_SEAT,
                "Seat 0 starts. In a fair game every seat wins equally often.",
                True,
                [(f"seat {seat}", SEAT_WINS + seat, WHOLE_WINS) for seat in seats],
                has_par=True,
            ),
            Topic(
                SCORES,
                "Mean final scores, and how far the winner is ahead of the second.",
                False,
                [
                    *((name, BOT_SCORES + i, GAMES) for i, name in enumerate(bots)),
                    ("the winner", WINNING_SCORE, GAMES),
                    ("the winner's lead", MARGIN, GAMES),
                ],
            ),
            Topic("Game length", "The mean number of rounds.", False, [("rounds", ROUNDS, GAMES)]),
            Topic(
                "Ties",
                "The share of games whose win is shared.",
                True,
                [("shared wins", TIES, GAMES)],
            ),
            *(self.book.lab.topics(edition) if self.measures and self.book.lab else ()),
        ]


@dataclass
class Sums:
    """Over deals, of a row of counters for each edition in turn."""

    deals: int = 0
    totals: Ints = field(default_factory=lambda: np.zeros((), np.int64))
    products: Ints = field(default_factory=lambda: np.zeros((), np.int64))  # of the pairs asked for

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(
            self.deals + other.deals, self.totals + other.totals, self.products + other.products
        )


class Batch(NamedTuple):
    deals: range
    sums: Sums
    played: list[Played]  # by edition, if the job keeps games


def paired_counters(job: Job) -> list[tuple[int, int]]:
    """The products needed for the variance of each ratio, and of its change between editions."""
    groups: dict[tuple[str, int], list[int]] = {}
    for place, edition in enumerate(job.editions):
        for topic in job.topics(edition):
            for row, (_, *counters) in enumerate(topic.ratios):
                groups.setdefault((topic.title, row), []).extend(
                    place * ALL_COUNTERS + c for c in counters
                )
    return sorted({(a, b) for group in groups.values() for a in group for b in group if a <= b})


def play_batch(job: Job, deals: range) -> Batch:
    players, rows, kept = len(job.entrants), [], []
    for edition in job.editions:
        table = Match(job.book, edition, players)
        if job.is_compiled:
            arena = Arena(table, [e.level for e in job.entrants if e.level])
            played = play_compiled(
                arena, job.seed, deals, job.keep_logs or job.measures, job.period
            )
        else:
            played = play_in_python(table, job.entrants, job.seed, deals)
        rows.append(_count(table, played, job.measures))
        kept.append(played if job.keep_logs else played._replace(logs=[]))
    counts = np.vstack(rows)
    products = np.array([counts[a] @ counts[b] for a, b in paired_counters(job)])
    return Batch(
        deals, Sums(len(deals), counts.sum(axis=1), products), kept if job.keep_games else []
    )


def _count(table: Match, played: Played, measures: bool) -> Ints:
    """By counter and deal."""
    games, players = played.scores.shape
    counts = np.zeros((ALL_COUNTERS, games // players), np.int64)

    def put(first: int, by_game: Ints) -> None:
        by_deal = by_game.reshape(games // players, players, -1).sum(axis=1).T
        counts[first : first + len(by_deal)] = by_deal

    if measures and table.book.lab:
        own, states = np.zeros((games, COUNTERS), np.int64), np.repeat(table.state, 2)
        for log, row in zip(played.logs, own, strict=True):
            tally_log(states, log, row)
        put(0, own)
    wins, ranked = played.wins, np.sort(played.scores)
    counts[GAMES], counts[WHOLE_WINS] = players, players * WHOLE_WIN
    put(ROUNDS, played.rounds)
    put(DECISIONS, played.decisions)
    put(TIES, ranked[:, -1] == ranked[:, -2])
    put(WINNING_SCORE, ranked[:, -1])
    put(MARGIN, ranked[:, -1] - ranked[:, -2])
    put(BOT_WINS, by_bot(wins))
    put(BOT_SCORES, by_bot(played.scores))
    put(SEAT_WINS, wins)
    return counts
