"""Deleting tables."""

from collections.abc import Sequence

import sqlalchemy as sa

from bricabrac.server.storage.revocations import revoke
from bricabrac.server.storage.schema import (
    deal_tables,
    entries,
    owners,
    results,
    reviews,
    seats,
    tables,
)
from bricabrac.server.storage.stale import stale

BATCH = 200  # for one transaction, which moves must wait for


def delete_tables(db: sa.Connection, ids: Sequence[str]) -> None:
    """Delete tables. If a challenge comes from one of them, that challenge's par tables go too."""
    sent = sa.select(deal_tables.c.deal).where(
        deal_tables.c.table_id.in_(ids), deal_tables.c.sender.is_not(None)
    )
    pars = sa.select(tables.c.id).join(deal_tables).where(tables.c.unrated == "par")
    ids = [*ids, *db.scalars(pars.where(deal_tables.c.deal.in_(sent.correlate(None))))]
    counted_in = sa.select(results.c.ladder).where(results.c.table_id.in_(ids)).distinct()
    for ladder in db.scalars(counted_in).all():
        db.execute(*stale(ladder))
    for table in (entries, reviews, seats, owners):
        db.execute(table.delete().where(table.c.table_id.in_(ids)))
    db.execute(tables.delete().where(tables.c.id.in_(ids)))
    revoke(db, ids)
