"""What an edition changes, in words: the largest differences from the first of a run."""

from typing import NamedTuple

from bricabrac.lab.results import Difference, Results
from bricabrac.text.phrases import Phrase, phrase

TOLD = 3
NEGLIGIBLE, SLIGHT = 0.01, 0.05
ALIKE = 0.5


class _Change(NamedTuple):
    size: float
    subject: Phrase
    row: Difference
    is_share: bool

    def goes_without_saying(self, other: "_Change") -> bool:
        """Such as more sets of one kind, where there are about as many more of all kinds."""
        alike = self.row["topic"] == other.row["topic"] and other.size > ALIKE * self.size
        return alike and "item" in self.subject and "item" not in other.subject

    def in_words(self) -> Phrase:
        key = f"change.{'rises' if self.row['difference'] > 0 else 'falls'}"
        key += "_slightly" if self.size < SLIGHT else ""
        was, now = figures(self.row["first"], self.row["second"], is_share=self.is_share)
        return phrase(key, subject=self.subject, was=was, now=now)


def largest_changes(results: Results, edition: str) -> list[Phrase]:
    """Only real ones, and of measures that differ in a kind or a number only the largest."""
    job, found = results.job, []
    known = {
        (topic.title, ratio.label): (ratio.subject, topic.is_share)
        for topic in job.topics(job.editions[0])
        for ratio in topic.ratios
    }
    for row in results.differences():
        subject, is_share = known.get((row["topic"], row["label"]), (None, False))
        if subject and row["real"] and row["edition"] == edition:
            found.append(_Change(size_of(row, is_share), subject, row, is_share))
    told: dict[str, Phrase] = {}
    for change in sorted(found, key=lambda change: -change.size):
        if change.size >= NEGLIGIBLE and not any(map(change.goes_without_saying, found)):
            told.setdefault(change.subject["say"], change.in_words())
    return [*told.values()][:TOLD]


def size_of(row: Difference, is_share: bool) -> float:
    """From 0 to 1: a share's change, or another's as a part of the larger figure.

    It takes the cautious end of the interval, so that a rare event cannot lead by chance.
    """
    gap = min(map(abs, row["interval"] or [0]))
    return gap if is_share else gap / max(abs(row["first"]), abs(row["second"]))


def figures(*values: float, is_share: bool) -> list[object]:
    """For a phrase: as round as they can be and still differ."""
    for decimals in range(0 if is_share else 1, 4):
        rounded = [round(value * (100 if is_share else 1), decimals or None) for value in values]
        if len(set(rounded)) == len(set(values)):
            break
    return [phrase("percent", n=value) if is_share else value for value in rounded]
