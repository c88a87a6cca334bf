"""What a run found. Games on one deal are alike, so every interval is over deals."""

import math
import os
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from scipy.special import stdtr, stdtrit
from typing_extensions import TypedDict

from bricabrac.errors import BricabracError, missing_extra
from bricabrac.formats.files import write_atomically
from bricabrac.lab.batch import ALL_COUNTERS, BY_BOT, DECISIONS, SCORES, Job, Sums, paired_counters

LEVEL = 0.05
FEWEST_DEALS = 30  # for a difference to be called real
Terms = list[tuple[int, float]]  # counters and their factors


class Measure(TypedDict):
    edition: str
    topic: str
    label: str
    value: float
    interval: list[float]


class Difference(TypedDict):
    topic: str
    label: str
    first: float
    second: float
    difference: float
    interval: list[float]
    p: float
    real: bool


def check_report(path: str | os.PathLike[str]) -> None:
    if not (find_spec("matplotlib") and find_spec("jinja2")):
        raise BricabracError(missing_extra("lab", "A report"))
    if Path(path).is_dir() or not os.access(Path(path).absolute().parent, os.W_OK):
        raise BricabracError(
            f"cannot write the report {path}: it needs a file in a folder that exists"
        )


class Results:
    """`games` counts the games of each edition, and `editions` names them."""

    def __init__(self, job: Job, sums: Sums, seconds: float, interrupted: bool) -> None:
        self._job, self._sums, self._seconds = job, sums, seconds
        self._products = dict(
            zip(paired_counters(job), sums.products.ravel().tolist(), strict=False)
        )
        self.interrupted = interrupted
        self.games = sums.deals * len(job.entrants)
        names = [edition.name for edition in job.editions]
        self.editions = (
            names
            if len(set(names)) == len(names)
            else [f"{n} ({i})" for i, n in enumerate(names, 1)]
        )

    def measures(self) -> list[Measure]:
        """A row for each measure of each edition, with its 95% interval. Ready for a data frame."""
        return [row for place in range(len(self.editions)) for row, _ in self._rows(place).values()]

    def differences(self) -> list[Difference]:
        """The second edition less the first. By Holm's method, 1 run in 20 has a false `real`."""
        if len(self.editions) < 2:
            return []
        first, second = self._rows(0), self._rows(1)
        rows: list[Difference] = []
        for key in [key for key in first if key in second]:
            (a, a_terms), (b, b_terms) = first[key], second[key]
            gap = b["value"] - a["value"]
            error = self._error([*b_terms, *((counter, -factor) for counter, factor in a_terms)])
            freedom = max(self._sums.deals - 1, 1)
            p = 2 * float(stdtr(freedom, -abs(gap) / error)) if error else float(not gap)
            reach = _quantile(self._sums.deals) * error
            rows.append(
                {
                    "topic": a["topic"],
                    "label": a["label"]
                    if a["label"] == b["label"]
                    else f"{a['label']} / {b['label']}",
                    "first": a["value"],
                    "second": b["value"],
                    "difference": gap,
                    "interval": [gap - reach, gap + reach],
                    "p": p,
                    "real": False,
                }
            )
        for rank, row in enumerate(sorted(rows, key=lambda row: row["p"])):
            if row["p"] > LEVEL / (len(rows) - rank) or self._sums.deals < FEWEST_DEALS:
                break
            row["real"] = True
        return rows

    def to_dict(self) -> dict[str, Any]:
        """What `simulate --json` prints. With two editions, the top level tells of the first."""
        each = [self._summary(place) for place in range(len(self.editions))]
        whole = {"game": self._job.book.name, "seed": self._job.seed, "seconds": self._seconds}
        whole |= each[0] | {"interrupted": self.interrupted}
        if self._job.measures:
            whole["measures"] = self.measures()
        return whole | ({"editions": each, "differences": self.differences()} if each[1:] else {})

    def write_report(self, path: str | os.PathLike[str]) -> None:
        """One self-contained page of plots."""
        check_report(path)
        from bricabrac.lab.report import render

        write_atomically(path, render(self._job, self))

    def _summary(self, place: int) -> dict[str, object]:
        rows = self._rows(place)
        bots = [
            {
                "name": entrant.name,
                "win_rate": rows[BY_BOT, i][0]["value"],
                "interval": rows[BY_BOT, i][0]["interval"],
                "mean_score": rows[SCORES, i][0]["value"],
            }
            for i, entrant in enumerate(self._job.entrants if rows else ())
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
        for topic in self._job.topics(self._job.editions[place]) if self.games else ():
            for i, (label, *counters) in enumerate(topic.ratios):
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
        deals = self._sums.deals
        return math.sqrt(variance * deals / max(deals - 1, 1)) if variance > 1e-15 else 0.0

    def _interval(self, value: float, terms: Terms, is_share: bool) -> list[float]:
        deals = self._sums.deals
        reach = _quantile(deals) * self._error(terms)
        if not is_share:
            return [value - reach, value + reach]
        if not reach:  # every deal was alike: what none of n showed may still happen to 3 in n
            unseen = min(1, 3 / deals)
            return [value * (1 - unseen), value + (1 - value) * unseen]
        return [max(0, value - reach), min(1, value + reach)]


def _quantile(deals: int) -> float:
    """Student's t for 95%."""
    return float(stdtrit(max(deals - 1, 1), 1 - LEVEL / 2))
