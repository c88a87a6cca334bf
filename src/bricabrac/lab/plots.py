"""A topic's measures as a bar chart."""

import base64
import io

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from bricabrac.engine.contract import Topic
from bricabrac.lab.results import Measure

COLOURS = ("#1f6f78", "#d9822b", "#7b4fa3", "#5b8c2a", "#b03a48", "#3d6fd1", "#8a6d3b", "#6b7378")


def number(value: float, is_share: bool) -> str:
    return f"{value:.1%}" if is_share else f"{value:.2f}"


def plot(
    rows: list[Measure],
    editions: list[str],
    real: set[tuple[str, str]],
    topic: Topic,
    par: float | None,
    wide: bool,
) -> str:
    labels, count = list(dict.fromkeys(row["label"] for row in rows)), len(editions)
    figure = Figure(
        (
            11 if wide else 5.4,
            0.6 + 0.3 * (count > 1) * -(-count // 3) + len(labels) * (0.1 + 0.18 * count),
        ),
        layout="constrained",
    )
    axes = figure.subplots()
    for place, edition in enumerate(editions):
        own = [row for row in rows if row["edition"] == edition]
        heights = [
            labels.index(row["label"]) + 0.8 * (place - (count - 1) / 2) / count for row in own
        ]
        reach = [[_reach(row, end) for row in own] for end in (0, 1)]
        values = [row["value"] for row in own]
        bars = axes.barh(
            heights, values, 0.76 / count, xerr=reach, color=COLOURS[place], label=_literal(edition)
        )
        figures = [
            number(row["value"], topic.is_share) + " ★" * ((edition, row["label"]) in real)
            for row in own
        ]
        axes.bar_label(bars, figures, padding=4, fontsize=9)
    axes.set_yticks(range(len(labels)), [*map(_literal, labels)])
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.margins(x=0.2)
    axes.spines[["top", "right"]].set_visible(False)
    if par:
        axes.axvline(par, color="#888", linestyle="--", linewidth=1, zorder=0)
    if topic.is_share:
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    if count > 1:
        figure.legend(loc="outside upper right", ncols=3, frameon=False)
    picture = io.BytesIO()
    figure.savefig(picture, format="svg", metadata={"Date": None})
    return "data:image/svg+xml;base64," + base64.b64encode(picture.getvalue()).decode()


def _reach(row: Measure, end: int) -> float:
    return abs(row["interval"][end] - row["value"]) if row["interval"] else 0


def _literal(text: str) -> str:
    """Matplotlib reads $ as the start of a formula, and hides a label that starts with _."""
    return " " + (text if len(text) < 70 else "…" + text[-68:]).replace("$", r"\$")
