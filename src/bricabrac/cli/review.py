"""`bricabrac review`"""

import json
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bricabrac.cli.options import AsJson

if TYPE_CHECKING:
    from bricabrac.coach.hints import Advice
    from bricabrac.coach.review import Review
    from bricabrac.coach.verdicts import Verdict

BAR, WIDTH = 30, 88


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
    from bricabrac.coach.decisions import decisions_of
    from bricabrac.coach.review import summarise
    from bricabrac.coach.verdicts import judge
    from bricabrac.engine.recording import read_record
    from bricabrac.games.registry import find_game

    budget = check_simulations(simulations)
    match, console = read_record(file, find_game), Console(stderr=True)
    decisions = decisions_of(match, match.check_seat(seat))
    steps = track(
        decisions, "Reviewing", console=console, transient=True, disable=not console.is_terminal
    )
    result = summarise(match, seat, [judge(decision, budget, seed) for decision in steps])
    if as_json:
        print(json.dumps(_with_texts(result, match.names)))
    else:
        print("\n".join(_lines(result, match.names)))


def _with_texts(result: "Review", names: Sequence[str]) -> dict[str, object]:
    from bricabrac.text.phrases import say_sentence

    facts = result.model_dump()
    for decision in facts["decisions"]:
        if decision["reason"]:
            decision["why"] = say_sentence(decision["reason"], names)
    return facts | {"takeaway": say_sentence(facts["lesson"], names)}


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(text, WIDTH, initial_indent=indent, subsequent_indent=indent)


def _lines(result: "Review", names: Sequence[str]) -> Iterator[str]:
    from bricabrac.coach.moments import in_points
    from bricabrac.text.phrases import printable, say_sentence

    decisions, name = result.decisions, printable(names[result.seat])
    if not decisions:
        yield _wrapped(say_sentence(result.lesson, names))
        return
    yield f"{name}: accuracy {result.accuracy} of 100, in {len(decisions)} decisions."
    yield _wrapped(say_sentence(result.lesson, names))
    yield "\nWin chance after each round's last decision:"
    for number, chance in {d.round: d.win_chance for d in decisions}.items():
        yield f"  {number:3} {chance:4.0%} {'#' * round(BAR * chance)}"
    for place in result.praised:
        gain = in_points(decisions[place].gain or 0)
        yield from _decision(decisions[place], f"well played, +{gain}", names)
    for decision in (decisions[place] for place in result.faulted):
        cost = f"a mistake, -{in_points(decision.loss)}" if decision.mistake else "a slip"
        yield from _decision(decision, cost, names)


def _in_words(turn: "Advice", names: Sequence[str]) -> str:
    from bricabrac.text.phrases import catalogue, say

    deeds = [{**said, "say": f"{said['say']}.do"} for said in turn.story]
    return ", ".join(
        [say(deed, names) for deed in deeds if deed["say"] in catalogue()] or turn.moves
    )


def _decision(decision: "Verdict", verdict: str, names: Sequence[str]) -> Iterator[str]:
    from bricabrac.text.phrases import say_sentence

    yield f"\nRound {decision.round}, line {decision.line}: {verdict}"
    other = decision.about_tempting or decision.about_best
    label = "Weaker" if decision.about_tempting else "Better"
    for title, turn in (("Played", decision.about_played), (label, other)):
        yield _wrapped(f"{title}: {_in_words(turn, names)} ({turn.win_chance:.0%} to win)", "  ")
    yield _wrapped(say_sentence(decision.reason or {}, names), "  ")
    if fared := [f"{f.move} {f.win_chance:.0%}" for f in decision.hindsight]:
        yield _wrapped(f"In hindsight, against the real picks: {', '.join(fared)}", "  ")
