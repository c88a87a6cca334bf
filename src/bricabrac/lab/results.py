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

# Holm's method relies on the normal distribution's far tail, so it needs more seeds than intervals.
SEEDS_FOR_REAL = 100
Terms = list[tuple[int, float]]  # counters and their factors


class Measure(TypedDict):
    edition: str
    topic: str
    label: str
    value: float
    interval: Interval


class Difference(TypedDict):
    edition: str  # the later edition, which is compared with the first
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
    """What `simulate` found.

    Attributes:
        games: The number of games that were played in each edition.
        editions: The editions' names. Equal names are numbered to tell them apart.
        interrupted: Whether the run ended early, by Ctrl-C or by losing its Dask scheduler.

    Example:
        >>> from bricabrac import lab
        >>> five = {"base": "standard", "name": "five cards", "hand_size": 5}
        >>> results = lab.simulate("klunker", ["easy"] * 4, 400, ["standard", five], seed=1)
        >>> results.games, results.editions
        (400, ['standard', 'five cards'])
        >>> rows = results.measures()  # for pandas.DataFrame(rows)
        >>> "rounds" in [row["label"] for row in results.differences() if row["real"]]
        True
    """

    def __init__(self, job: Job, sums: Sums, seconds: float, interrupted: bool) -> None:
        self.job, self._sums, self._seconds = job, sums, seconds  # `job` is not public
        self._products = dict(
            zip(paired_counters(job), sums.products.ravel().tolist(), strict=False)
        )
        self.interrupted = interrupted
        self.games = sums.seeds * len(job.entrants)
        self.editions = numbered([edition.name for edition in job.editions])

    @property
    def can_tell(self) -> bool:
        """Whether the run has the 100 seeds that it takes to tell a real difference from chance."""
        return self._sums.seeds >= SEEDS_FOR_REAL

    def measures(self) -> list[Measure]:
        """List every measure of every edition, as rows for `pandas.DataFrame`.

        Returns:
            A dict for each measure, with `edition`, `topic`, `label`, `value` and `interval`. The
            interval is the 95% interval as `[low, high]`, or None with fewer than 30 seeds.
        """
        return [row for place in range(len(self.editions)) for row, _ in self._rows(place).values()]

    def differences(self) -> list[Difference]:
        """Compare each later edition with the first, measure by measure.

        A difference is called real if the run has at least 100 seeds, and the difference passes
        Holm's correction for all the measures compared, at 5%. So at most 1 run in 20 calls any
        difference real that is only chance.

        Returns:
            A dict for each measure of each later edition, or no rows if there is only one edition.
            `edition`, `topic` and `label` name the measure. `first` is its value in the first
            edition, and `second` its value in the later one. `difference` is `second - first`, with
            its 95% `interval` and its p-value `p`. Those two are None with fewer than 30 seeds.
            `real` says whether the difference is real.
        """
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
        """Return the results as plain data, as `bricabrac simulate --json` prints them.

        Returns:
            A dict with these keys:

            - `game`, `seed`, `seconds` and `interrupted` describe the run.
            - `edition`, `games`, `decisions` and `bots` describe the first edition. Each of `bots`
              has `name`, `win_rate`, that rate's `interval`, and `mean_score`.
            - `measures` has the rows of `measures()`, unless the run had `measures=False`.
            - With several editions, `editions` describes each as the first is described, and
              `differences` has the rows of `differences()`.
        """
        each = [self._summary(place) for place in range(len(self.editions))]
        whole = {"game": self.job.book.name, "seed": self.job.seed, "seconds": self._seconds}
        whole |= each[0] | {"interrupted": self.interrupted}
        if self.job.measures:
            whole["measures"] = self.measures()
        return whole | ({"editions": each, "differences": self.differences()} if each[1:] else {})

    def write_report(self, path: str | os.PathLike[str]) -> None:
        """Write the results as one HTML page with plots, which needs no other file.

        The page begins with each edition's three largest real changes, in words. Its plots follow,
        the largest change first. Equal bots are shown as one.

        A change in a share is sized in percentage points, so 20% to 26% has the size 6%. Any other
        change is sized against the larger value, so 8 to 10 rounds has the size 20%. Both use the
        end of the interval that is nearer to no change. A change below 5% is called slight, and one
        below 1% is not put into words.

        To show skill against luck, this method plays further games in each edition: 4,000 of one
        `normal` bot among `easy` bots, and 4,000 among `random` bots. Pure luck would give `normal`
        a fair share of the wins, and pure skill would give it every game. The levels were tuned on
        the built-in editions, so they may miss the skill in a very different one.

        Args:
            path: The file to write. Its folder must exist.

        Raises:
            BricabracError: If the extra "lab" is not installed, `path` is a folder, or the folder
                for `path` is missing or read-only.

        Example:
            >>> from bricabrac import lab
            >>> results = lab.simulate("klunker", ["easy"] * 3, games=90, measures=False)
            >>> results.write_report("report.html")
        """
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
