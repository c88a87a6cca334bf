"""A run as one page that needs nothing else."""

import base64
import io
from html import escape
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from bricabrac.engine.contract import Topic
from bricabrac.lab.batch import Job

Row = dict[str, Any]
COLOURS = ("#1f6f78", "#d9822b")
LONG = 10  # a topic with more rows gets the page's whole width
STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #22272b; background: #f6f2ea; margin: 0 }
main { max-width: 68rem; margin: auto; padding: 1.5rem }
h1 { font-family: Georgia, serif; margin-bottom: .2rem } h2 { margin: 0; font-size: 1.15rem }
.topics { display: grid; gap: 1rem;
  grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr)) }
section { background: #fff; border-radius: .6rem; padding: 1rem 1.2rem; overflow-x: auto }
.wide { grid-column: 1 / -1 } img { width: 100% } section p { margin: .2rem 0; color: #515a61 }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
td, th { text-align: left; padding: .15rem .6rem .15rem 0; border-bottom: 1px solid #e6e1d6 }
summary { cursor: pointer; color: #1f6f78 }
"""


def render(job: Job, run: Row) -> str:
    editions = [part["edition"] for part in run.get("editions", [run])]
    title = f"{job.book.title}: {' against '.join(editions)}"
    bots = ", ".join(entrant.name for entrant in job.entrants)
    topics = job.topics(job.editions[0])
    sections = [
        _findings(job, run, topics, editions),
        *(_topic(job, run, topic, editions) for topic in topics),
    ]
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<link rel="icon" href="data:,"><title>{escape(title)}</title><style>{STYLE}</style>
<main><h1>{escape(title)}</h1>
<p>{run["games"]:,} games{" of each edition, with the same seeds," if editions[1:] else ""}
between the bots {escape(bots)}. Seed {job.seed}.{" The run was interrupted." * run["interrupted"]}
A bar is what was measured. The black line at its end is the 95% interval: with more games, the
figure would very likely stay within it. All of this tells how these bots play;
people may differ.</p>
<div class="topics">{"".join(sections)}</div></main></html>
"""


def _number(value: float, is_share: bool) -> str:
    return f"{value:.1%}" if is_share else f"{value:.2f}"


def _table(head: list[str], rows: list[list[str]]) -> str:
    lines = [
        [f"<th>{escape(cell)}</th>" for cell in head],
        *([f"<td>{escape(cell)}</td>" for cell in row] for row in rows),
    ]
    return f"<table>{''.join('<tr>' + ''.join(line) + '</tr>' for line in lines)}</table>"


def _findings(job: Job, run: Row, topics: list[Topic], editions: list[str]) -> str:
    parts, par = [], 1 / len(job.entrants)
    for edition in editions:
        seats = [
            r for r in run["measures"] if (r["edition"], r["topic"]) == (edition, topics[1].title)
        ]
        best, worst = (pick(seats, key=lambda row: row["value"]) for pick in (max, min))
        clear = best["interval"][0] > worst["interval"][1] and best["interval"][0] > par
        verdict = "The seat matters" if clear else "No seat is clearly favoured"
        parts.append(
            f"<p><b>{verdict} in {escape(edition)}:</b> "
            f"{best['label']} wins {best['value']:.1%} and "
            f"{worst['label']} wins {worst['value']:.1%}. A fair share is {par:.1%}.</p>"
        )
    if "differences" in run:
        first, second = (edition.to_dict() for edition in job.editions)
        changes = [
            f"{key}: {first[key]} → {second[key]}" if len(str(first[key])) < 200 else f"the {key}"
            for key in first
            if key != "name" and first[key] != second[key]
        ]
        shares = {topic.title: topic.is_share for topic in topics}
        real = [
            [
                f"{d['topic']}: {d['label']}",
                *(_number(d[k], shares[d["topic"]]) for k in ("first", "second")),
            ]
            for d in run["differences"]
            if d["real"]
        ]
        parts.append(f"<p><b>What was changed:</b> {escape('; '.join(changes) or 'nothing')}.</p>")
        parts.append(
            f"<p><b>{len(real)} of {len(run['differences'])} measures really differ</b>, "
            "after allowing for the number of comparisons. "
            "They have a star in the plots. The others may be chance.</p>"
        )
        if real:
            parts.append(
                f"<details><summary>The real differences</summary>"
                f"{_table(['Measure', *editions], real)}</details>"
            )
    return f'<section class="wide"><h2>In short</h2>{"".join(parts)}</section>'


def _topic(job: Job, run: Row, topic: Topic, editions: list[str]) -> str:
    rows = [row for row in run["measures"] if row["topic"] == topic.title]
    if not rows:
        return ""
    real = {
        label
        for d in run.get("differences", ())
        if d["real"] and d["topic"] == topic.title
        for label in d["label"].split(" / ")
    }
    par = 1 / len(job.entrants) if topic.has_par else None
    figures = [
        [
            r["label"],
            r["edition"],
            _number(r["value"], topic.is_share),
            " to ".join(_number(end, topic.is_share) for end in r["interval"]),
        ]
        for r in rows
    ]
    wide = len(topic.ratios) > LONG
    return (
        f'<section class="{"wide" * wide}"><h2>{topic.title}</h2><p>{topic.about}'
        f"{' The dashed line is a fair share.' * topic.has_par}</p>"
        f'<img alt="A bar chart of the figures below" '
        f'src="{_plot(rows, editions, real, topic, par, wide)}">'
        "<details><summary>The figures</summary>"
        f"{_table(['', 'Edition', 'Measured', '95% interval'], figures)}</details></section>"
    )


def _plot(
    rows: list[Row],
    editions: list[str],
    real: set[str],
    topic: Topic,
    par: float | None,
    wide: bool,
) -> str:
    labels, count = list(dict.fromkeys(row["label"] for row in rows)), len(editions)
    figure = Figure(
        (11 if wide else 5.4, 0.6 + 0.3 * (count > 1) + len(labels) * (0.1 + 0.18 * count)),
        layout="constrained",
    )
    axes = figure.subplots()
    for place, edition in enumerate(editions):
        own = [row for row in rows if row["edition"] == edition]
        heights = [
            labels.index(row["label"]) + 0.8 * (place - (count - 1) / 2) / count for row in own
        ]
        reach = [[abs(row["interval"][end] - row["value"]) for row in own] for end in (0, 1)]
        values = [row["value"] for row in own]
        bars = axes.barh(
            heights, values, 0.76 / count, xerr=reach, color=COLOURS[place], label=_literal(edition)
        )
        axes.bar_label(
            bars, [_number(value, topic.is_share) for value in values], padding=4, fontsize=9
        )
    axes.set_yticks(
        range(len(labels)), [_literal(label) + " ★" * (label in real) for label in labels]
    )
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.margins(x=0.14)
    axes.spines[["top", "right"]].set_visible(False)
    if par:
        axes.axvline(par, color="#888", linestyle="--", linewidth=1, zorder=0)
    if topic.is_share:
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    if count > 1:
        figure.legend(loc="outside upper right", ncols=2, frameon=False)
    picture = io.BytesIO()
    figure.savefig(picture, format="svg", metadata={"Date": None})
    return "data:image/svg+xml;base64," + base64.b64encode(picture.getvalue()).decode()


def _literal(text: str) -> str:
    """Matplotlib reads $ as the start of a formula, and hides a label that starts with _."""
    return " " + (text if len(text) < 70 else "…" + text[-68:]).replace("$", r"\$")
