"""What an edition changes, in words: the largest differences from the first of a run."""

from bricabrac.lab.results import Difference, Results
from bricabrac.text.phrases import Phrase, phrase

TOLD = 3
SLIGHT = 0.05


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
            found.append((size_of(row, is_share), subject, row, is_share))
    told: dict[str, Phrase] = {}
    for size, subject, row, is_share in sorted(found, key=lambda each: -each[0]):
        key = f"change.{'rises' if row['difference'] > 0 else 'falls'}"
        was, now = figures(row["first"], row["second"], is_share=is_share)
        said = phrase(key + "_slightly" * (size < SLIGHT), subject=subject, was=was, now=now)
        told.setdefault(subject["say"], said)
    return [*told.values()][:TOLD]


def size_of(row: Difference, is_share: bool) -> float:
    """From 0 to 1: a share's change, or another's as a part of the larger figure.

    It takes the cautious end of the interval, so that a rare event cannot lead by chance.
    """
    gap = min(map(abs, row["interval"]))
    return gap if is_share else gap / max(abs(row["first"]), abs(row["second"]))


def figures(*values: float, is_share: bool) -> list[object]:
    """For a phrase: as round as they can be and still differ."""
    for decimals in range(0 if is_share else 1, 4):
        rounded = [round(value * (100 if is_share else 1), decimals or None) for value in values]
        if len(set(rounded)) == len(set(values)):
            break
    return [phrase("percent", n=value) if is_share else value for value in rounded]
