"""`bricabrac simulate`"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bricabrac.cli.options import AsJson, GameName, Seed, specs_in
from bricabrac.cli.running import NO_INTERVAL, Scheduler, Workers, leave_interrupted, progress_bar
from bricabrac.errors import BricabracError

if TYPE_CHECKING:
    from bricabrac.lab.results import Results


def simulate(
    game: GameName,
    bots: Annotated[
        list[str] | None,
        typer.Option(
            help="A bot for each seat, with commas between. A bot is a level, such as hard, "
            "or your own file.py:Class. Default: four normal bots."
        ),
    ] = None,
    games: Annotated[
        int, typer.Option(help="How many games, rounded up to a multiple of the seats.")
    ] = 10_000,
    edition: Annotated[
        list[str] | None,
        typer.Option(help="A built-in edition's name, or a file. Repeat it to compare up to 8."),
    ] = None,
    seed: Seed = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write an HTML page with plots.")
    ] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a row for each game.")
    ] = None,
    records: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write each game's record.")
    ] = None,
) -> None:
    """Let bots play many games, and measure the results.

    The bots take turns in the seats. Ctrl-C stops the run, and reports the finished games.
    """
    from bricabrac import lab
    from bricabrac.bots.levels import stand_in_level
    from bricabrac.games.registry import find_game
    from bricabrac.lab.results import check_report

    if not (specs := specs_in(bots)):
        book = find_game(game)
        rules = [*map(book.edition.load, edition or ["standard"])]
        fewest, most = max(e.min_players for e in rules), min(e.max_players for e in rules)
        if fewest > most:
            raise BricabracError("no number of players suits all of these editions")
        players = min(max(rules[0].usual_players, fewest), most)
        specs = [stand_in_level(book).name] * players
    if report:
        check_report(report)
    with progress_bar() as progress:
        results = lab.simulate(
            game, specs, games, edition or "standard", seed,
            workers=workers, scheduler=scheduler, measures=bool(report) or len(edition or ()) > 1,
            csv=csv, records=records, progress=progress,
        )  # fmt: skip
    print(json.dumps(results.to_dict()) if as_json else "\n".join(_lines(results)))
    if report and results.games:
        results.write_report(report)
        print(f"Wrote {report}", file=sys.stderr)
    if results.interrupted:
        leave_interrupted()


def _lines(results: "Results") -> Iterator[str]:
    from bricabrac.engine.drawing import columns
    from bricabrac.lab.changes import largest_changes
    from bricabrac.text.phrases import printable, say

    whole = results.to_dict()
    stopped = "Interrupted after " if results.interrupted else ""
    yield f"{stopped}{results.games:,} games with seed {whole['seed']}, in {whole['seconds']:.1f} s"
    for edition in whole.get("editions", [whole]):
        rows = [
            (
                printable(b["name"]),
                f"{b['win_rate']:.1%}",
                "{:.1%} to {:.1%}".format(*b["interval"]) if b["interval"] else NO_INTERVAL,
                f"{b['mean_score']:.1f}",
            )
            for b in edition["bots"]
        ]
        yield from (
            "",
            *columns([(edition["edition"], "wins", "95% interval", "mean score"), *rows]),
        )
    for name in results.editions[1:]:
        real = [
            (f"{d['topic']}: {d['label']}", f"{d['first']:.3f}", f"{d['second']:.3f}")
            for d in whole["differences"]
            if d["real"] and d["edition"] == name
        ]
        yield ""
        if not results.can_tell:
            yield f"The games are too few to tell what {name!r} changes."
            continue
        if not real:
            yield f"In {name!r}, no difference is beyond chance."
            continue
        yield from columns([("Real differences", results.editions[0], name), *real])
        changes = [*map(say, largest_changes(results, name))] or ["Hardly anything."]
        yield from ("", f"In short, what {name!r} changes:", *changes)
