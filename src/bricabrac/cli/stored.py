"""What the host's commands share. These commands are safe to run beside a running server."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from bricabrac.errors import BricabracError, quote
from bricabrac.text.phrases import printable

if TYPE_CHECKING:
    import sqlalchemy as sa

Yes = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]
SHORTEST_ID = 6  # the server's log shortens ids to this many letters


@contextmanager
def opened(url: str | None) -> Iterator["sa.Engine"]:
    from bricabrac.server.config import Config
    from bricabrac.server.storage import database, sqlite

    url = Config.gather(database=url).database
    if (file := database.file_of(database.parse_url(url))) and not file.is_file():
        raise BricabracError(
            f"there is no database at {file}. Start the server, or give --database."
        )
    engine = database.connect(url)
    with database.opening(engine.url):
        yield engine
        if file:
            with engine.connect() as db:
                sqlite.empty_log(db)
    engine.dispose()


def whole_id(engine: "sa.Engine", table: "sa.Table", start: str) -> str:
    import sqlalchemy as sa

    if len(start) < SHORTEST_ID or not start.isalnum():
        raise BricabracError(
            f"give at least the first {SHORTEST_ID} letters of an id, not {quote(start)}. "
            f"`bricabrac {table.name} list` shows them."
        )
    with engine.connect() as db:
        found = db.scalars(sa.select(table.c.id).where(table.c.id.startswith(start.lower()))).all()
    if len(found) != 1:
        raise BricabracError(
            f"{len(found) or 'no'} {table.name} have an id that starts with {quote(start)}"
        )
    return str(found[0])


def make_sure(question: str, yes: bool) -> None:
    if not yes and not sys.stdin.isatty():
        raise BricabracError(f"{question} To confirm, add --yes. Nothing was deleted.")
    if not yes:
        typer.confirm(f"{question} That cannot be undone.", abort=True)


def day_of(moment: float | None) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(moment)) if moment else "-"


def print_rows(head: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    lines = [head, *([printable(str(cell)) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(map(str.ljust, line, widths)).rstrip())
