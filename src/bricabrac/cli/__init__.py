"""The `bricabrac` command. Each command imports what it needs when it runs, so help is instant."""

import io
import os
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from bricabrac.cli import (
    backup,
    edition,
    play,
    players,
    rank,
    replay,
    review,
    serve,
    simulate,
    tables,
)
from bricabrac.errors import BricabracError
from bricabrac.text.phrases import printable

app = typer.Typer(
    add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
    help="Play, learn and study tabletop games. With no command, this runs `serve`.",
)  # fmt: skip
for command in (
    serve.serve,
    play.play,
    replay.replay,
    review.review,
    simulate.simulate,
    rank.rank,
    backup.backup,
):
    app.command()(command)
app.add_typer(edition.app, name="edition")
app.add_typer(tables.app, name="tables")
app.add_typer(players.app, name="players")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"bricabrac {version('bricabrac')}")
        raise typer.Exit


@app.callback()
def _options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    arguments = sys.argv[1:]
    if not arguments or (
        arguments[0].startswith("--") and arguments[0] not in ("--help", "--version")
    ):
        arguments.insert(0, "serve")
    try:
        app(arguments, prog_name="bricabrac")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (BricabracError, OSError) as error:
        named = isinstance(error, OSError) and error.filename
        cause = (
            f"{error.filename}: {error.strerror}"
            if isinstance(error, OSError) and named
            else str(error)
        )
        print("bricabrac:", "\n".join(map(printable, cause.split("\n"))), file=sys.stderr)
        sys.exit(2)
