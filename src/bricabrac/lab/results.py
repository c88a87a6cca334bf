"""What a simulation found."""

import math
import os
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from typing_extensions import TypedDict

from bricabrac.errors import BricabracError, missing_extra
from bricabrac.formats.files import write_atomically
from bricabrac.lab.batch import Job, Sums, paired_counters
from bricabrac.lab.intervals import LEVEL, Interval, interval, p_value, share_interval
from bricabrac.lab.topics import ALL_COUNTERS, BY_BOT, DECISIONS, SCORES
from bricabrac.text.phrases import numbered

# Holm's method reads the far tail of the normal distribution, which needs more than an interval.
SEEDS_FOR_REAL = 100
Terms = list[tuple[int, float]]  # counters and their factors


class Measure(TypedDict):
    edition: str
    topic: str
    label: str
    value: float
    interval: Interval


class Difference(TypedDict):
    edition: str  # the second
    topic: str
    label: str
    first: float
    second: float
    difference: float
    interval: Interval
    p: float | None
    real: bool


def check_report(path: str | os.PathLike[str]) -> None:
    if not (find_spec("matplotlib") and find_spec("jinja2")):
        raise BricabracError(missing_extra("lab", "A report"))
    if Path(path).is_dir() or not os.access(Path(path).absolute().parent, os.W_OK):
        raise BricabracError(
            f"cannot write the report {path}: it needs a file in a folder that exists"
        )


class Results:
    """`games` counts the games of each edition, and `editions` names them. `job` is private."""

    def __init__(self, job: Job, sums: Sums, seconds: float, interrupted: bool) -> None:
        self.job, self._sums, self._seconds = job, sums, seconds
        self._products = dict(
            zip(paired_counters(job), sums.products.ravel().tolist(), strict=False)
        )
        self.interrupted = interrupted
        self.games = sums.seeds * len(job.entrants)
        self.editions = numbered([edition.name for edition in job.editions])

    @property
    def can_tell(self) -> bool:
        """Whether there are enough games to tell a real difference from chance."""
        return self._sums.seeds >= SEEDS_FOR_REAL

    def measures(self) -> list[Measure]:
        """A row for each measure of each edition, with its 95% interval. Ready for a data frame."""
        return [row for place in range(len(self.editions)) for row, _ in self._rows(place).values()]

    def differences(self) -> list[Difference]:
        """Each later edition less the first. By Holm's method, 1 run in 20 has a false `real`."""
        first, rows = self._rows(0), list[Difference]()
        for later in map(self._rows, range(1, len(self.editions))):
            rows += [self._difference(*first[key], *later[key]) for key in first if key in later]
        for rank, row in enumerate(sorted(rows, key=lambda row: row["p"] or 0)):
            if not self.can_tell or (row["p"] or 0) > LEVEL / (len(rows) - rank):
                break
            row["real"] = True
        return rows

    def _difference(self, a: Measure, a_terms: Terms, b: Measure, b_terms: Terms) -> Difference:
        gap, seeds = b["value"] - a["value"], self._sums.seeds
        error = self._error([*b_terms, *((counter, -factor) for counter, factor in a_terms)])
        ends = interval(gap, error, seeds)
        return {
            "edition": b["edition"],
            "topic": a["topic"],
            "label": a["label"] if a["label"] == b["label"] else f"{a['label']} / {b['label']}",
            "first": a["value"],
            "second": b["value"],
            "difference": gap,
            "interval": ends,
            "p": p_value(gap, error) if ends else None,
            "real": False,
        }

    def to_dict(self) -> dict[str, Any]:
        """What `simulate --json` prints. The top level tells of the first edition."""
        each = [self._summary(place) for place in range(len(self.editions))]
        whole = {"game": self.job.book.name, "seed": self.job.seed, "seconds": self._seconds}
        whole |= each[0] | {"interrupted": self.interrupted}
        if self.job.measures:
            whole["measures"] = self.measures()
        return whole | ({"editions": each, "differences": self.differences()} if each[1:] else {})

    def write_report(self, path: str | os.PathLike[str]) -> None:
        """One self-contained page of plots."""
        check_report(path)
        from bricabrac.lab.report import render

        write_atomically(path, render(self))

    def _summary(self, place: int) -> dict[str, object]:
        rows = self._rows(place)
        bots = [
            {
                "name": entrant.name,
                "win_rate": rows[BY_BOT, i][0]["value"],
                "interval": rows[BY_BOT, i][0]["interval"],
                "mean_score": rows[SCORES, i][0]["value"],
            }
            for i, entrant in enumerate(self.job.entrants if rows else ())
        ]
        decisions = int(self._sums.totals[place * ALL_COUNTERS + DECISIONS]) if rows else 0
        return {
            "edition": self.editions[place],
            "games": self.games,
            "decisions": decisions,
            "bots": bots,
        }

    def _rows(self, place: int) -> dict[tuple[str, int], tuple[Measure, Terms]]:
        rows = {}
        for topic in self.job.topics(self.job.editions[place]) if self.games else ():
            for i, (label, *counters, _) in enumerate(topic.ratios):
                above, below = (place * ALL_COUNTERS + counter for counter in counters)
                if total := int(self._sums.totals[below]):
                    value = int(self._sums.totals[above]) / total
                    terms = [(above, 1 / total), (below, -value / total)]
                    row = Measure(
                        edition=self.editions[place],
                        topic=topic.title,
                        label=label,
                        value=value,
                        interval=self._interval(value, terms, topic.is_share),
                    )
                    rows[topic.title, i] = row, terms
        return rows

    def _error(self, terms: Terms) -> float:
        """The standard error of a sum of ratios, by the delta method."""
        variance = sum(
            f * g * self._products[min(a, b), max(a, b)] for a, f in terms for b, g in terms
        )
        seeds = self._sums.seeds
        return math.sqrt(variance * seeds / max(seeds - 1, 1)) if variance > 1e-15 else 0.0

    def _interval(self, value: float, terms: Terms, is_share: bool) -> Interval:
        kind = share_interval if is_share else interval
        return kind(value, self._error(terms), self._sums.seeds)
