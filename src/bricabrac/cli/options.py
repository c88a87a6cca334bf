"""What several commands share."""

import sys
from typing import Annotated

import typer

from bricabrac.games import installed

GAME_NAMES = " or ".join(installed())
GAME = typer.Argument(metavar="GAME", help=f"{GAME_NAMES}.")
GameName = Annotated[str, GAME]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same result.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Database = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        help="sqlite:///FILE or postgresql://... Default: SQLite in your data folder.",
    ),
]
PublicUrl = Annotated[
    str | None,
    typer.Option(
        metavar="URL", help="The address that players use, if it is a proxy's or a tunnel's."
    ),
]


def specs_in(flags: list[str] | None) -> list[str]:
    """The bots that `--bots` names. If the flag is given several times, only the last counts."""
    from bricabrac.bots.own import split_specs

    if flags and flags[1:]:
        print("Only the last --bots counts. Put commas between all bots.", file=sys.stderr)
    return split_specs(flags[-1]) if flags else []
