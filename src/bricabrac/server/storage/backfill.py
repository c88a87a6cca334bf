"""Works out the summaries of tables that an earlier version has stored.

That needs the games' rules, so it cannot be part of an Alembic migration, which must never change.
If it is interrupted, it goes on at the next start.
"""

import logging
from collections.abc import Callable, Sequence

import sqlalchemy as sa

from bricabrac.server.storage.database import alone
from bricabrac.server.storage.schema import deal_tables, seats, tables
from bricabrac.server.storage.store import read_entries
from bricabrac.server.storage.writes import Cursor, Row, SeatRow, Summary, TableRow, changes_of

BATCH = 200
log = logging.getLogger("bricabrac")


def backfill(engine: sa.Engine, summarise: Callable[[str, Sequence[Row]], Summary | None]) -> None:
    # A damaged table is tried again at each start, in case its host has mended it.
    lacking = sa.or_(tables.c.status.is_(None), tables.c.status == "damaged")
    with engine.connect() as db:
        ids = db.scalars(sa.select(tables.c.id).where(lacking)).all()
    for done in range(0, len(ids), BATCH):
        if done % (25 * BATCH) == 0:
            log.info("Upgrading the database: %d of %d tables are left", len(ids) - done, len(ids))
        with alone(engine) as db:
            batch = sa.select(tables.c.id).where(tables.c.id.in_(ids[done : done + BATCH]), lacking)
            for id in db.scalars(batch).all():
                if summary := summarise(id, read_entries(db, id, 0)):
                    _renew(db, id, summary)
                else:
                    db.execute(tables.update().where(tables.c.id == id).values(status="damaged"))


def _renew(db: sa.Connection, id: str, summary: Summary) -> None:
    """Rewrite a table's summary, but keep what the entries do not tell.

    That is who owns each seat, and that a merge of two players made the game a second try.
    """
    row = TableRow(*db.execute(sa.select(*tables.c[TableRow._fields]).filter_by(id=id)).one())
    places = sa.select(*seats.c[SeatRow._fields]).filter_by(table_id=id).order_by(seats.c.seat)
    was = Summary(row, [SeatRow(*seat) for seat in db.execute(places)])
    now = summary._replace(
        table=summary.table._replace(unrated=row.unrated or summary.table.unrated)
    )
    db.execute(deal_tables.delete().filter_by(table_id=id))
    Cursor(db.connection.cursor(), db.dialect).run(changes_of(id, now, was))
