"""The summaries of tables that were stored before summaries were kept.

They take the rules to work out, so this is not part of the Alembic migration, which must never
change. It goes on where it was if it is interrupted.
"""

import logging
from collections.abc import Callable, Sequence

import sqlalchemy as sa

from bricabrac.server.storage.schema import tables
from bricabrac.server.storage.store import read_entries
from bricabrac.server.storage.writes import Cursor, Row, Summary, changes_of

BATCH = 200
log = logging.getLogger("bricabrac")


def backfill(engine: sa.Engine, summarise: Callable[[str, Sequence[Row]], Summary | None]) -> None:
    lacking = tables.c.status.is_(None)
    with engine.connect() as db:
        count = db.scalar(sa.select(sa.func.count()).where(lacking)) or 0
    # Processes that start together take different tables, and never write a row twice.
    batch = sa.select(tables.c.id).where(lacking).limit(BATCH).with_for_update(skip_locked=True)
    for done in range(0, count, BATCH):
        if done % (25 * BATCH) == 0:
            log.info("Upgrading the database: %d of %d tables are left", count - done, count)
        with engine.begin() as db:
            for id in db.scalars(batch).all():
                if summary := summarise(id, read_entries(db, id, 0)):
                    Cursor(db.connection.cursor(), db.dialect).run(changes_of(id, summary, None))
                else:
                    db.execute(tables.update().where(tables.c.id == id).values(status="damaged"))
