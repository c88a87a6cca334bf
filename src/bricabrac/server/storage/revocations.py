"""How every process learns that what it holds in memory is void.

Revocations are rows, because commands must reach a running server too, and SQLite has no LISTEN.
"""

from collections.abc import Collection

import sqlalchemy as sa

from bricabrac.server.keys import new_id
from bricabrac.server.storage import database
from bricabrac.server.storage.schema import revocations

KEPT_SECONDS = 24 * 3600
OVERLAP_SECONDS = 40  # a row is seen only after its commit, and clocks differ


def revoke(db: sa.Connection, subjects: Collection[str]) -> None:
    """Tell every process of these ids: players who have lost a right, or tables to read afresh."""
    now = database.now(db)
    db.execute(revocations.delete().where(revocations.c.at < now - KEPT_SECONDS))
    if subjects:
        rows = [{"id": new_id(), "subject": subject, "at": now} for subject in subjects]
        db.execute(revocations.insert(), rows)


def revoked_since(db: sa.Connection, moment: float) -> dict[str, str]:
    """The subjects that were revoked since about this time, by the ids of their rows."""
    query = sa.select(revocations.c.id, revocations.c.subject)
    return dict(db.execute(query.where(revocations.c.at > moment - OVERLAP_SECONDS)).all())
