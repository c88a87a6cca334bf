"""Reviews as the terminal words them."""

import os
import shlex
import subprocess
import textwrap
from collections.abc import Iterator, Sequence

from bricabrac.coach.hints import Advice
from bricabrac.coach.moments import in_points, swing_of
from bricabrac.coach.review import Review
from bricabrac.coach.verdicts import Verdict
from bricabrac.engine.drawing import columns
from bricabrac.engine.story import condense
from bricabrac.lab.reviews import OTHER, FolderReview
from bricabrac.text.phrases import catalogue, numbered, phrase, printable, say

BAR, WIDTH = 30, 88


def game_facts(result: Review, names: Sequence[str]) -> dict[str, object]:
    decisions = [decision_facts(decision, names) for decision in result.decisions]
    takeaway = say(result.lesson, names)
    return result.model_dump() | {"decisions": decisions, "takeaway": takeaway}


def decision_facts(verdict: Verdict, names: Sequence[str]) -> dict[str, object]:
    why = {"why": say(verdict.reason, names)} if verdict.reason else {}
    return verdict.model_dump() | why


def game_lines(result: Review, names: Sequence[str]) -> Iterator[str]:
    decisions, moment = result.decisions, result.moment
    takeaway = say(result.lesson, names)
    if not decisions:
        yield _wrapped(takeaway)
        return
    name, count = printable(names[result.seat]), _counted(len(decisions), "decision")
    yield f"{name}: accuracy {result.accuracy} of 100, in {count}."
    if moment:
        yield "\n" + _wrapped(f"{say(moment.title)}. {say(moment.text, names)}")
        yield from decision_lines(decisions[moment.place], names)
    yield "\n" + _wrapped(f"{say(phrase('review.takeaway'))}: {takeaway}")
    yield "\nWin chance after each round's last decision:"
    for number, chance in {d.round: d.win_chance for d in decisions}.items():
        yield f"  {number:3} {in_points(chance):3}% {'#' * round(BAR * chance)}"
    for place in (*result.praised, *result.faulted):
        if not moment or place != moment.place:
            yield from decision_lines(decisions[place], names)


def decision_lines(verdict: Verdict, names: Sequence[str]) -> Iterator[str]:
    yield from _turn_lines(verdict, names)
    yield _wrapped(say(verdict.reason or phrase("review.no_gap"), names), "  ")
    if fared := [f"{f.move} {in_points(f.win_chance)}%" for f in verdict.hindsight]:
        yield _wrapped(f"In hindsight, against the real picks: {', '.join(fared)}", "  ")


def _turn_lines(verdict: Verdict, names: Sequence[str]) -> Iterator[str]:
    yield f"\nRound {verdict.round}, line {verdict.line}: {_grade_of(verdict)}"
    turns = {"Played": verdict.about_played}
    if verdict.about_tempting:
        turns["Weaker"] = verdict.about_tempting
    elif verdict.best != verdict.played:
        turns["Better" if verdict.reason else "The coach's choice"] = verdict.about_best
    for title, turn in turns.items():
        chance = in_points(turn.win_chance)
        yield _wrapped(f"{title}: {_in_words(turn, names)} ({chance}% to win)", "  ")


def folder_lines(result: FolderReview, player: str, search: Sequence[str]) -> Iterator[str]:
    """A folder's review as lines of text.

    `search` has the review's own `--simulations` and `--seed`. The printed commands repeat them, so
    that they show the same verdicts.
    """
    name, games = printable(player), _counted(result.games, "game")
    if result.interrupted:
        yield f"Interrupted after {games}."
    if not result.decisions:
        yield f"{name} made no decision in {games}, so there is no accuracy and nothing to judge."
        return
    seats = f", at {result.seats} seats" if result.seats > result.games else ""
    count = _counted(result.decisions, "decision")
    yield f"{name}: accuracy {result.accuracy} of 100, in {count} of {games}{seats}."
    if result.skipped:
        yield f"Left out: {_counted(result.skipped, 'record')} without {name}."
    yield "\nWin chance lost in the average game, in percentage points:"
    phases = [(phase, _per_seat(loss, result)) for phase, loss in result.phases.items()]
    yield from _table(("phase", " lost"), phases)
    themes = [
        (theme, _per_seat(loss, result), _rule_of(result.game, theme))
        for theme, loss in result.themes.items()
    ]
    yield from _table(("theme", " lost", "rule of thumb"), themes)
    if result.worst:
        yield "\nThe worst positions. Each command shows one, with the coach's reason:"
    for each in result.worst:
        yield from _turn_lines(each.verdict, numbered(each.names, 0))
        file = f"./{each.file}" if each.file.startswith("-") else each.file
        place = f"--seat={each.seat}", f"--line={each.verdict.line}"
        words = ["bricabrac", "review", file, *place, *search]
        command = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
        yield f"  {printable(command)}"


def _per_seat(loss: float, result: FolderReview) -> str:
    return f"{100 * loss / result.seats:5.1f}"


def _rule_of(game: str, theme: str) -> str:
    if theme == OTHER:
        return "(small losses, and losses with no clear cause)"
    return say(phrase(f"{game}.theme.{theme}.title"))


def _table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    yield ""
    yield from (f"  {row}" for row in columns([head, *rows]))


def _grade_of(verdict: Verdict) -> str:
    if verdict.mistake or verdict.about_tempting:
        grade = "a mistake" if verdict.mistake else "well played"
        return f"{grade}, {swing_of(verdict):+}% win chance"
    return "a slip" if verdict.grade == "slip" else "sound"


def _in_words(turn: Advice, names: Sequence[str]) -> str:
    deeds = [{**said, "say": f"{said['say']}.do"} for said in condense(turn.story)]
    return ", ".join(
        [say(deed, names) for deed in deeds if deed["say"] in catalogue()] or turn.moves
    )


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(text, WIDTH, initial_indent=indent, subsequent_indent=indent)
