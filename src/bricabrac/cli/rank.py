"""`bricabrac rank`"""

import json
from collections.abc import Iterator
from typing import Annotated, Any

import typer

from bricabrac.cli.options import AsJson, GameName, Seed, specs_in
from bricabrac.cli.running import NO_INTERVAL, Scheduler, Workers, leave_interrupted, progress_bar


def rank(
    game: GameName,
    bots: Annotated[
        list[str],
        typer.Option(
            help="Two or more bots, with commas between. A bot is a level, such as hard, "
            "or your own file.py:Class."
        ),
    ],
    games: Annotated[
        int,
        typer.Option(help="How many games in all, rounded up so that all pairs play equally many."),
    ] = 2000,
    players: Annotated[int | None, typer.Option(help="Seats at a table. Default: 4.")] = None,
    edition: Annotated[
        str, typer.Option(help="A built-in edition's name, or a file.")
    ] = "standard",
    seed: Seed = None,
    deduct_luck: Annotated[
        bool,
        typer.Option(
            "--deduct-luck",
            help="Take the luck of the draws off each result. Fewer games are needed, "
            "but each takes longer.",
        ),
    ] = False,
    workers: Workers = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Rate bots, and show who beats whom."""
    from bricabrac import lab

    specs = specs_in(bots)
    with progress_bar() as progress:
        ladder = lab.rank(
            game, specs, games, players, edition, seed,
            deduct_luck=deduct_luck, workers=workers, scheduler=scheduler, progress=progress,
        )  # fmt: skip
    print(json.dumps(ladder.to_dict()) if as_json else "\n".join(_lines(ladder.to_dict())))
    if not as_json and ladder.games < ladder.games_for_intervals:
        print(f"For intervals, give at least --games {ladder.games_for_intervals}.")
    if ladder.interrupted:
        leave_interrupted()


def _lines(ladder: dict[str, Any]) -> Iterator[str]:
    from bricabrac.engine.drawing import columns
    from bricabrac.text.phrases import printable

    bots, stopped = ladder["bots"], "Interrupted after " if ladder["interrupted"] else ""
    yield (
        f"{stopped}{ladder['games']:,} games of {ladder['players']} players "
        f"({ladder['edition']}) with seed {ladder['seed']}, in {ladder['seconds']:.1f} s"
        f"{', with the luck deducted' if ladder['deduct_luck'] else ''}"
    )
    if not bots:
        return
    places = range(1, len(bots) + 1)
    rows = [
        (
            str(place),
            printable(bot["name"]),
            f"{round(bot['rating']):+}",
            "{:+} to {:+}".format(*map(round, bot["interval"])) if bot["interval"] else NO_INTERVAL,
            *(_duel(bot["against"].get(other["name"])) for other in bots),
        )
        for place, bot in zip(places, bots, strict=True)
    ]
    yield ""
    yield from columns([("", "bot", "rating", "95% interval", *(f"v {n}" for n in places)), *rows])
    yield ""
    yield '"v 1" is the share of the wins that a bot gets when it splits the seats with bot 1.'
    if any(cell.endswith("?") for row in rows for cell in row[4:]):
        yield 'A "?" means too few games to tell which of the two is better.'
    yield "Only differences of ratings count: a lead of 100 means 64% of the wins, and 400 91%."


def _duel(duel: dict[str, Any] | None) -> str:
    if duel is None:
        return "-"
    low, high = duel["interval"] or (0, 1)
    return f"{duel['win_rate']:.0%}{'?' if low <= 0.5 <= high else ''}"
