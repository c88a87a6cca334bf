"""A run as one page that needs nothing else. `report.html` is its template."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined

from bricabrac.engine.contract import Topic
from bricabrac.lab.batch import BY_SEAT, Job
from bricabrac.lab.plots import number, plot
from bricabrac.lab.results import Measure, Results

LONG = 10  # a topic with more rows gets the page's whole width


class Seats(NamedTuple):
    best: Measure
    worst: Measure
    matter: bool


class Section(NamedTuple):
    topic: Topic
    rows: list[Measure]
    picture: str
    wide: bool


def render(job: Job, results: Results) -> str:
    pages = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    pages.filters["number"] = number
    template = pages.from_string(Path(__file__).with_suffix(".html").read_text("utf-8"))
    topics, par = job.topics(job.editions[0]), 1 / len(job.entrants)
    return template.render(
        job=job,
        results=results,
        par=par,
        seats=list(_seats(results, par)),
        changes=list(_changes(job)),
        differences=results.differences(),
        is_share={topic.title: topic.is_share for topic in topics},
        sections=list(_sections(results, topics, par)),
    )


def _seats(results: Results, par: float) -> Iterator[Seats]:
    by_seat = [row for row in results.measures() if row["topic"] == BY_SEAT]
    for edition in results.editions:
        rows = [row for row in by_seat if row["edition"] == edition]
        best, worst = (pick(rows, key=lambda row: row["value"]) for pick in (max, min))
        yield Seats(best, worst, best["interval"][0] > max(worst["interval"][1], par))


def _changes(job: Job) -> Iterator[str]:
    first, last = job.editions[0].to_dict(), job.editions[-1].to_dict()
    for key, value in first.items():
        if key != "name" and value != last[key]:
            yield f"{key}: {value} → {last[key]}" if len(str(value)) < 200 else f"the {key}"


def _sections(results: Results, topics: list[Topic], par: float) -> Iterator[Section]:
    measures, differences = results.measures(), results.differences()
    for topic in topics:
        real = {
            label
            for row in differences
            if row["real"] and row["topic"] == topic.title
            for label in row["label"].split(" / ")
        }
        if rows := [row for row in measures if row["topic"] == topic.title]:
            wide, line = len(topic.ratios) > LONG, par if topic.has_par else None
            yield Section(topic, rows, plot(rows, results.editions, real, topic, line, wide), wide)
