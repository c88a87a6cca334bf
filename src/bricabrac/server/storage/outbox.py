"""Notifications that wait to be pushed: for each device and table, the latest of each kind."""

from typing import Literal, NamedTuple

import sqlalchemy as sa

from bricabrac.server.keys import Digest
from bricabrac.server.storage import database
from bricabrac.server.storage.schema import devices, outbox
from bricabrac.server.storage.writes import Statement

Kind = Literal["turn", "clock", "rematch", "club"]
LEASE_SECONDS = 30  # after this, another process may take a notification that is unsent


def _upsert(source: str, which: str) -> sa.TextClause:
    return sa.text(
        "INSERT INTO outbox (device_id, table_id, kind, token, turn, due, attempts) "
        "SELECT devices.id, :table, :kind, :token, CAST(:turn AS INTEGER), :due, 0 "
        f"FROM {source} JOIN devices USING (player_id) WHERE {which} AND push IS NOT NULL "
        "ON CONFLICT (device_id, table_id, kind) DO UPDATE "
        "SET token = excluded.token, turn = excluded.turn, due = excluded.due, attempts = 0"
    )


_FOR_SEAT = _upsert("owners", "owners.table_id = :seated_at AND owners.token = :owned")
_FOR_CLUB = _upsert("members", "club_id = :club")
_DUE = outbox.c.due <= sa.bindparam("now")


class Notification(NamedTuple):
    device: str
    table: str
    kind: Kind
    digest: Digest | None
    turn: int | None
    lease: float
    attempts: int
    player: str
    push: str | None  # the device's subscription


def for_seat(
    table: str, kind: Kind, digest: Digest | None, turn: int | None, due: float
) -> Statement:
    row = {"table": table, "kind": kind, "token": digest, "turn": turn, "due": due}
    return _FOR_SEAT, row | {"seated_at": table, "owned": digest}


def for_club(table: str, club: str, due: float) -> Statement:
    row = {"table": table, "kind": "club", "token": None, "turn": None, "due": due}
    return _FOR_CLUB, row | {"club": club}


def any_due(db: sa.Connection) -> bool:
    query = sa.select(outbox.c.kind).where(_DUE).limit(1)
    return db.scalar(query, {"now": database.now(db)}) is not None


def take(db: sa.Connection, most: int) -> list[Notification]:
    """Lease the notifications that are due. A row that a move is just replacing is skipped."""
    now = database.now(db)
    query = sa.select(outbox, devices.c.player_id, devices.c.push).join(devices).where(_DUE)
    query = query.order_by(outbox.c.due).limit(most).with_for_update(of=outbox, skip_locked=True)
    taken = [Notification(*row) for row in db.execute(query, {"now": now})]
    for notification in taken:
        db.execute(outbox.update().where(*_row_of(notification)).values(due=now + LEASE_SECONDS))
    return [notification._replace(lease=now + LEASE_SECONDS) for notification in taken]


def finish(db: sa.Connection, notification: Notification) -> None:
    db.execute(outbox.delete().where(*_row_of(notification)))


def put_off(db: sa.Connection, notification: Notification, until: float, failed: bool) -> None:
    later = outbox.update().where(*_row_of(notification))
    db.execute(later.values(due=until, attempts=notification.attempts + failed))


def unsubscribe(db: sa.Connection, notification: Notification) -> None:
    """Delete the device's subscription, unless the device has subscribed anew meanwhile."""
    gone = (
        devices.update().filter_by(id=notification.device, push=notification.push).values(push=None)
    )
    if db.execute(gone).rowcount:
        finish(db, notification)


def _row_of(notification: Notification) -> list[sa.ColumnElement[bool]]:
    """Conditions for a notification's row. A newer one has another `due`, and does not match."""
    own = {
        "device_id": notification.device,
        "table_id": notification.table,
        "kind": notification.kind,
    }
    return [outbox.c[key] == value for key, value in (own | {"due": notification.lease}).items()]
