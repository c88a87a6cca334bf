"""Deleting tables."""

from collections.abc import Sequence

import sqlalchemy as sa

from bricabrac.server.storage.revocations import revoke
from bricabrac.server.storage.schema import entries, owners, results, reviews, seats, tables
from bricabrac.server.storage.stale import stale

BATCH = 200  # for one transaction, which moves must wait for


def delete_tables(db: sa.Connection, ids: Sequence[str]) -> None:
    counted_in = sa.select(results.c.ladder).where(results.c.table_id.in_(ids)).distinct()
    for ladder in db.scalars(counted_in).all():
        db.execute(*stale(ladder))
    for table in (entries, reviews, seats, owners):
        db.execute(table.delete().where(table.c.table_id.in_(ids)))
    db.execute(tables.delete().where(tables.c.id.in_(ids)))
    revoke(db, ids)
