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


def warn_of_compiling(module: str) -> None:
    from bricabrac.jit.cache import is_cached

    if sys.stderr.isatty() and not is_cached(module):
        print("Compiling. This happens once, and can take a minute.", file=sys.stderr)
