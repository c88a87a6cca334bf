"""`bricabrac tables`"""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from bricabrac.cli.options import Database
from bricabrac.cli.stored import Yes, day_of, make_sure, opened, print_rows, whole_id

if TYPE_CHECKING:
    import sqlalchemy as sa

    from bricabrac.server.tables.table_list import ListedTable

app = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="List and delete stored tables."
)


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    OVER = "over"
    DAMAGED = "damaged"


OfStatus = Annotated[
    Status | None,
    typer.Option(
        help="Only tables with this status. To find the damaged ones, every table is replayed."
    ),
]
Days = Annotated[
    float | None,
    typer.Option(
        metavar="DAYS", min=0, help="Only tables that have not changed for this many days."
    ),
]


@app.command("list")
def list_tables(
    status: OfStatus = None, older_than: Days = None, database: Database = None
) -> None:
    """List the stored tables, the oldest first."""
    from bricabrac.server.tables import table_list

    with opened(database) as engine:
        _print(table_list.find(engine, status, older_than))


def _print(found: Sequence["ListedTable"]) -> None:
    rows = [
        (
            t.id,
            t.game or "-",
            t.status,
            day_of(t.changed),
            "yes" if t.is_rated else "no",
            ", ".join(t.names),
        )
        for t in found
    ]
    print_rows(("table", "game", "status", "changed", "rated", "people"), rows)


@app.command()
def delete(
    ids: Annotated[
        list[str],
        typer.Argument(metavar="TABLE...", help="Each table's id, or the start of its id."),
    ],
    yes: Yes = False,
    database: Database = None,
) -> None:
    """Delete these tables. Ratings are worked out again without them."""
    from bricabrac.server.storage.schema import tables
    from bricabrac.server.tables import table_list

    with opened(database) as engine:
        found = table_list.find(engine, ids=[whole_id(engine, tables, id) for id in ids])
        _print(found)
        _delete(engine, found, yes)


@app.command()
def prune(
    status: OfStatus = None,
    older_than: Days = None,
    rated: Annotated[
        bool, typer.Option("--rated", help="Also delete games that count for a rating.")
    ] = False,
    yes: Yes = False,
    database: Database = None,
) -> None:
    """Delete all tables of some age or status.

    Games that count for a rating are kept, unless you give --rated.
    """
    from bricabrac.server.tables import table_list

    if status is None and older_than is None:
        raise typer.BadParameter("give --older-than, --status or both")
    with opened(database) as engine:
        found = table_list.find(engine, status, older_than)
        old = [table for table in found if rated or not table.is_rated]
        if kept := len(found) - len(old):
            print(f"Kept, since they count for a rating: {kept}. --rated would delete them too.")
        _delete(engine, old, yes)


def _delete(engine: "sa.Engine", found: Sequence["ListedTable"], yes: bool) -> None:
    from bricabrac.server.players import rebuilding
    from bricabrac.server.storage.database import beside_a_server
    from bricabrac.server.storage.removal import BATCH, delete_tables

    ids, statuses = [table.id for table in found], Counter(table.status for table in found)
    count = f"{len(ids)} table{'s' * (len(ids) != 1)}"
    if ids:
        kinds = ", ".join(f"{n} {status}" for status, n in statuses.items())
        make_sure(f"Delete {count} ({kinds})?", yes)
    for start in range(0, len(ids), BATCH):
        with beside_a_server(engine) as db:
            delete_tables(db, ids[start : start + BATCH])
    rebuilding.finish_all(engine)
    print(f"Deleted {count}.")
