"""What several commands share."""

import sys
from typing import Annotated

import typer

GameName = Annotated[str, typer.Argument(metavar="GAME", help="klunker or fundstuecke.")]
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
    from bricabrac.jit import is_cached

    if sys.stderr.isatty() and not is_cached(module):
        print("Compiling. This happens once, and can take a minute.", file=sys.stderr)
