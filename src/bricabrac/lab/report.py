"""A run's report: one HTML page that needs no other file. `report.html` is its template."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined

from bricabrac.bots.levels import EASY, NORMAL, RANDOM
from bricabrac.engine.contract import Topic
from bricabrac.formats.rule_changes import rule_changes
from bricabrac.lab.changes import largest_changes, size_of
from bricabrac.lab.entrants import equals_among, labels_of
from bricabrac.lab.intervals import quantile
from bricabrac.lab.plots import COLOURS, number, plot
from bricabrac.lab.results import Difference, Measure, Results
from bricabrac.lab.topics import BY_BOT, BY_SEAT, SCORES, kind_labels
from bricabrac.lab.trial import among, tell_skill
from bricabrac.text.phrases import say

LONG = 14  # a topic with more rows gets the page's whole width
SKILL = Topic(
    "Skill against luck",
    "How often one normal bot wins among weaker ones, from {:,} further games for each bar. If "
    "luck alone decided it would win a fair share, and if skill alone did, every game.",
    True,
    [],
    has_par=True,
)


class Answer(NamedTuple):
    """The summary of one edition, with which the page begins."""

    edition: str
    colour: str
    rules: list[str]
    changes: list[str]
    skill: str | None
    best_seat: Measure
    worst_seat: Measure
    seats_matter: bool


class Part(NamedTuple):
    topic: Topic
    rows: list[Measure]
    real: list[Difference]

    @property
    def is_long(self) -> bool:
        return len(self.topic.ratios) > LONG

    @property
    def size(self) -> float:
        return max((size_of(row, self.topic.is_share) for row in self.real), default=0)


class Section(NamedTuple):
    topic: Topic
    rows: list[Measure]
    picture: str
    wide: bool


def render(results: Results) -> str:
    pages = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    pages.filters["number"] = number
    template = pages.from_string(Path(__file__).with_suffix(".html").read_text("utf-8"))
    job = results.job
    skills = [among(job, weaker) for weaker in (EASY, RANDOM) if job.book.bot]
    return template.render(
        title=job.book.title,
        seed=job.seed,
        bots=kind_labels(job.entrants),
        results=results,
        par=1 / len(job.entrants),
        answers=list(_answers(results, skills[0] if skills else None)),
        wins=[row for row in _merged(results) if row["topic"] == BY_BOT],
        sections=[*_sections(results, skills)],
    )


def _merged(results: Results) -> list[Measure]:
    """The measures, with one row for each group of equal bots. Bots keep their given order."""
    labels, kinds = labels_of(entrants := results.job.entrants), kind_labels(entrants)
    hidden = {labels[bot] for equals in equals_among(entrants) if equals[1:] for bot in equals}
    rows = [
        row
        for row in results.measures()
        if row["topic"] not in (BY_BOT, SCORES) or row["label"] not in hidden
    ]
    return sorted(rows, key=lambda row: [*kinds, row["label"]].index(row["label"]))


def _answers(results: Results, skill: Results | None) -> Iterator[Answer]:
    editions, players = results.job.editions, len(results.job.entrants)
    by_seat = [row for row in results.measures() if row["topic"] == BY_SEAT]
    # Some seat is always the best by chance, so its interval is widened for the number of seats.
    caution = quantile(len(by_seat)) / quantile()
    for name, edition, colour in zip(results.editions, editions, COLOURS, strict=False):
        rows = [row for row in by_seat if row["edition"] == name]
        best, worst = (pick(rows, key=lambda row: row["value"]) for pick in (max, min))
        ends = best["interval"]
        yield Answer(
            name,
            colour,
            [f"{say(change).removesuffix('.')}." for change in rule_changes(editions[0], edition)],
            [*map(say, largest_changes(results, name))],
            say(tell_skill(skill, name)) if skill else None,
            best,
            worst,
            ends is not None and best["value"] - caution * (best["value"] - ends[0]) > 1 / players,
        )


def _sections(results: Results, skills: list[Results]) -> Iterator[Section]:
    """The largest changes come first, and the long lists last."""
    job, measures, differences = results.job, _merged(results), results.differences()
    parts = [
        Part(
            topic,
            [row for row in measures if row["topic"] == topic.title],
            [row for row in differences if row["real"] and row["topic"] == topic.title],
        )
        for topic in job.topics(job.editions[0])
    ]
    parts[2:2] = [_skill_part(skills)] if skills else []
    for part in sorted(parts, key=lambda part: (part.is_long, -part.size)):
        stars = {(row["edition"], row["label"].split(" / ")[-1]) for row in part.real}
        par = 1 / len(job.entrants) if part.topic.has_par else None
        if part.rows:
            picture = plot(part.rows, results.editions, stars, part.topic, par, part.is_long)
            yield Section(part.topic, part.rows, picture, part.is_long)


def _skill_part(skills: list[Results]) -> Part:
    part, own = Part(SKILL._replace(about=SKILL.about.format(skills[0].games)), [], []), NORMAL.name
    for run in skills:
        label = f"among {run.job.entrants[1].name}"
        for row in run.measures():
            if (row["topic"], row["label"]) == (BY_BOT, own):
                part.rows.append(row | {"label": label})
        for change in run.differences():
            if (change["topic"], change["label"]) == (BY_BOT, own) and change["real"]:
                part.real.append(change | {"label": label})
    return part
