"""`bricabrac review`"""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bricabrac.cli.options import AsJson, warn_of_compiling

if TYPE_CHECKING:
    from bricabrac.coach.review import Review

SHOWN = 5
BAR = 30


def review(
    file: Path,
    seat: Annotated[int, typer.Option(help="From 0.")],
    seed: Annotated[int, typer.Option(help="Of the search.")] = 0,
    simulations: Annotated[int | None, typer.Option(help="For each decision.")] = None,
    as_json: AsJson = False,
) -> None:
    """Judge a seat's decisions by what it knew at the time."""
    from rich.console import Console
    from rich.progress import track

    from bricabrac.bots.levels import check_simulations
    from bricabrac.coach.review import decisions_of, judge, summarise
    from bricabrac.engine.recording import read_record
    from bricabrac.games.registry import find_game

    budget = check_simulations(simulations)
    warn_of_compiling("search")
    match, console = read_record(file, find_game), Console(stderr=True)
    decisions = decisions_of(match, match.check_seat(seat))
    steps = track(
        decisions, "Reviewing", console=console, transient=True, disable=not console.is_terminal
    )
    result = summarise(match, seat, [judge(decision, budget, seed) for decision in steps])
    print(json.dumps(result.model_dump()) if as_json else "\n".join(_lines(result, match.names)))


def _lines(result: "Review", names: Sequence[str]) -> Iterator[str]:
    from bricabrac.text.phrases import printable, say

    decisions = result.decisions
    mistakes = sorted((d for d in decisions if d.mistake), key=lambda d: -d.loss)
    yield f"{printable(names[result.seat])}: {len(decisions)} decisions. Mistakes: {len(mistakes)}."
    yield "\nWin chance after each round's last decision:"
    for number, chance in {d.round: d.win_chance for d in decisions}.items():
        yield f"  {number:3} {chance:4.0%} {'#' * round(BAR * chance)}"
    yield (
        f"\nFrom a fair share of {result.par:.0%}, "
        f"decisions made {100 * result.from_decisions:+.0f} points against the normal bot's.\n"
        f"Draws, reveals and the rivals' play made {100 * result.from_luck:+.0f}."
    )
    for decision in mistakes[:SHOWN]:
        yield f"\nRound {decision.round}, line {decision.line}: {decision.loss:.0%} given up"
        for label, turn in (("Played", decision.about_played), ("Better", decision.about_best)):
            reasons = "; ".join(say(reason, names) for reason in turn.reasons)
            yield f"  {label}: {', '.join(turn.moves)} ({turn.win_chance:.0%}): {reasons}"
        if fared := [f"{f.move} {f.win_chance:.0%}" for f in decision.hindsight]:
            yield f"  In hindsight, against the real picks: {', '.join(fared)}"
