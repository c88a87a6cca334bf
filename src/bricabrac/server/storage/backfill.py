"""The summaries of tables that were stored before summaries were kept.

They take the rules to work out, so this is not part of the Alembic migration, which must never
change. It goes on where it was if it is interrupted.
"""

import logging
from collections.abc import Callable, Sequence

import sqlalchemy as sa

from bricabrac.server.storage.database import alone
from bricabrac.server.storage.schema import tables
from bricabrac.server.storage.store import read_entries
from bricabrac.server.storage.writes import Cursor, Row, Summary, changes_of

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
                    Cursor(db.connection.cursor(), db.dialect).run(changes_of(id, summary, None))
                else:
                    db.execute(tables.update().where(tables.c.id == id).values(status="damaged"))
