"""`bricabrac review`"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bricabrac.cli.options import AsJson
from bricabrac.cli.running import Workers, leave_interrupted, progress_bar
from bricabrac.errors import BricabracError, quote
from bricabrac.text.phrases import numbered

if TYPE_CHECKING:
    from bricabrac.coach.decisions import Decision
    from bricabrac.engine.match import Match


def review(
    path: Annotated[
        Path, typer.Argument(metavar="FILE|FOLDER", help="A game's record, or a folder of records.")
    ],
    seat: Annotated[
        int | None, typer.Option(help="The seat to review, counted from 0. Not for a folder.")
    ] = None,
    player: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The player to review, as the records name them."),
    ] = None,
    line: Annotated[
        int | None, typer.Option(help="Show just the decision at this line of a file's log.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The seed of the coach's search.")] = 0,
    simulations: Annotated[
        int | None,
        typer.Option(help="The coach's effort for each decision, like the N of expert:N."),
    ] = None,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Judge a player's decisions, in one game or in many.

    The coach judges each decision by what the player knew at the time.
    """
    from bricabrac.bots.levels import check_simulations
    from bricabrac.engine.recording import read_record
    from bricabrac.games.registry import find_game

    budget = check_simulations(simulations)
    if path.is_dir():
        if player is None or seat is not None or line is not None:
            raise BricabracError("for a folder, give --player NAME, and no --seat or --line")
        _print_folder(path, player, budget, seed, workers, as_json)
        return
    if (seat is None) == (player is None):
        raise BricabracError("give either --seat NUMBER or --player NAME")
    match = read_record(path, find_game)
    seat = match.check_seat(seat) if player is None else _seat_of(player, match, path)
    if line is None:
        _print_game(match, seat, budget, seed, as_json)
    else:
        _print_decision(_decision_at(line, match, seat), budget, seed, as_json)


def _seat_of(player: str, match: "Match", file: Path) -> int:
    from bricabrac.lab.reviews import unknown_name

    seats = [seat for seat, name in enumerate(match.names) if name == player]
    if not seats:
        raise unknown_name(player, file, match.names)
    if seats[1:]:
        listed = ", ".join(map(str, seats))
        raise BricabracError(f"{quote(player)} has the seats {listed}. Choose one with --seat.")
    return seats[0]


def _decision_at(line: int, match: "Match", seat: int) -> "Decision":
    from bricabrac.coach.decisions import decisions_of

    by_line = {decision.line: decision for decision in decisions_of(match, seat)}
    if line not in by_line:
        lines = ", ".join(map(str, by_line)) or "none"
        raise BricabracError(f"seat {seat} has no decision at line {line}. Its lines: {lines}")
    return by_line[line]


def _print_game(match: "Match", seat: int, budget: int | None, seed: int, as_json: bool) -> None:
    from bricabrac.cli.review_text import game_facts, game_lines
    from bricabrac.coach.decisions import decisions_of
    from bricabrac.coach.review import summarise
    from bricabrac.coach.verdicts import judge

    decisions, verdicts = decisions_of(match, seat), []
    with progress_bar("Reviewing") as progress:
        for decision in decisions:
            verdicts.append(judge(decision, budget, seed))
            progress(len(verdicts), len(decisions))
    result, names = summarise(match, seat, verdicts), numbered(match.names, 0)
    print(
        json.dumps(game_facts(result, names)) if as_json else "\n".join(game_lines(result, names))
    )


def _print_decision(decision: "Decision", budget: int | None, seed: int, as_json: bool) -> None:
    from bricabrac.cli.review_text import decision_facts, decision_lines
    from bricabrac.coach.verdicts import judge

    verdict, names = judge(decision, budget, seed), numbered(decision.before.names, 0)
    if as_json:
        print(json.dumps(decision_facts(verdict, names)))
    else:
        print(decision.before.view(decision.seat), *decision_lines(verdict, names), sep="\n")


def _print_folder(
    folder: Path, player: str, budget: int | None, seed: int, workers: int | None, as_json: bool
) -> None:
    from bricabrac.cli.review_text import folder_lines
    from bricabrac.lab.reviews import review_folder

    with progress_bar("Reviewing") as progress:
        result = review_folder(folder, player, budget, seed, workers, progress)
    search = [f"--simulations={budget}"] * bool(budget) + [f"--seed={seed}"] * bool(seed)
    print(result.model_dump_json() if as_json else "\n".join(folder_lines(result, player, search)))
    if result.interrupted:
        leave_interrupted()
