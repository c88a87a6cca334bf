"""The list of stored tables, for the host's commands."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import sqlalchemy as sa

from bricabrac.games.registry import GAMES
from bricabrac.server.storage import database
from bricabrac.server.storage.backfill import backfill
from bricabrac.server.storage.schema import box_results, seats, tables
from bricabrac.server.storage.store import read_entries
from bricabrac.server.tables.loading import summarise


class ListedTable(NamedTuple):
    id: str
    game: str | None
    status: str
    changed: float | None  # None for a damaged table whose time was never stored
    is_rated: bool
    names: list[str]


# A club's running game counts as rated too, since it will be, and somebody would miss it.
_IS_RATED = tables.c.counted_order.is_not(None) | sa.and_(
    tables.c.club.is_not(None), tables.c.unrated.is_(None), tables.c.started.is_not(None)
)


def find(
    engine: sa.Engine, status: str | None = None, days: float | None = None, ids: Sequence[str] = ()
) -> list[ListedTable]:
    backfill(engine, summarise)
    head = tables.c.id, tables.c.game, tables.c.status, tables.c.changed, _IS_RATED
    query = sa.select(*head, seats.c.name, seats.c.bot).outerjoin(seats)
    if ids:
        query = query.where(tables.c.id.in_(ids))
    if status not in (None, "damaged"):
        query = query.where(tables.c.status == status)
    with engine.connect() as db:
        if days is not None:
            query = query.where(tables.c.changed <= database.now(db) - days * 24 * 3600)
        rows = db.execute(query.order_by(tables.c.number, seats.c.seat)).all()
    found = [
        ListedTable(
            id, game, state, changed, rated, [r.name for r in group if r.name and not r.bot]
        )
        for (id, game, state, changed, rated), group in groupby(rows, lambda row: row[:5])
    ]
    if status != "damaged":
        return found
    return [table._replace(status=status) for table in found if _is_damaged(engine, table)]


def _is_damaged(engine: sa.Engine, table: ListedTable) -> bool:
    """A table whose game is not installed cannot be checked, and is taken to be sound."""
    if table.status == "damaged" or table.game not in GAMES:
        return table.status == "damaged"
    with engine.connect() as db:
        rows = read_entries(db, table.id, 0)
        is_box = db.scalar(sa.select(box_results.c.table_id).filter_by(table_id=table.id))
    return not is_box and summarise(table.id, rows) is None
