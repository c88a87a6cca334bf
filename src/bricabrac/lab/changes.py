"""What an edition changes, in words: its largest differences from the run's first edition."""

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
        """Whether this change to one item mostly repeats `other`, a change to all items.

        For example, "more sets of rings" adds nothing to "more sets".
        """
        alike = self.row["topic"] == other.row["topic"] and other.size > ALIKE * self.size
        return alike and "item" in self.subject and "item" not in other.subject

    def in_words(self) -> Phrase:
        key = f"change.{'rises' if self.row['difference'] > 0 else 'falls'}"
        key += "_slightly" if self.size < SLIGHT else ""
        was, now = figures(self.row["first"], self.row["second"], is_share=self.is_share)
        return phrase(key, subject=self.subject, was=was, now=now)


def largest_changes(results: Results, edition: str) -> list[Phrase]:
    """The edition's largest real changes, as phrases.

    Of measures that share a sentence, such as the wins of each seat, only the largest is told.
    """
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
    """The size of a change, from 0 to 1.

    For a share it is the difference, so 20% to 26% is 0.06. Any other difference is divided by the
    larger value, so 8 to 10 rounds is 0.2. The difference is taken at the end of its interval that
    is nearer to 0, so that a rare event cannot come first by chance.
    """
    gap = min(map(abs, row["interval"] or [0]))
    return gap if is_share else gap / max(abs(row["first"]), abs(row["second"]))


def figures(*values: float, is_share: bool) -> list[object]:
    """Values for a phrase, rounded as far as they can be while they still differ."""
    for decimals in range(0 if is_share else 1, 4):
        rounded = [round(value * (100 if is_share else 1), decimals or None) for value in values]
        if len(set(rounded)) == len(set(values)):
            break
    return [phrase("percent", n=value) if is_share else value for value in rounded]
