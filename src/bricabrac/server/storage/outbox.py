"""Notifications that wait to be pushed: for each device and table, the latest of each kind."""

from typing import Literal, NamedTuple

import sqlalchemy as sa

from bricabrac.server.storage import database
from bricabrac.server.storage.schema import devices, outbox
from bricabrac.server.storage.writes import Statement

Kind = Literal["turn", "clock", "rematch", "club"]
LEASE_SECONDS = 30  # after which a notice that a process has taken is anyone's again


def _upsert(source: str, which: str) -> sa.TextClause:
    return sa.text(
        "INSERT INTO outbox (device_id, table_id, kind, token, turn, due, attempts) "
        "SELECT devices.id, :table, :kind, :token, CAST(:turn AS INTEGER), :due, 0 "
        f"FROM {source} JOIN devices USING (player_id) WHERE {which} AND push IS NOT NULL "
        "ON CONFLICT (device_id, table_id, kind) DO UPDATE "
        "SET token = excluded.token, turn = excluded.turn, due = excluded.due, attempts = 0"
    )


_FOR_SEAT = _upsert("owners", "owners.token = :owned")
_FOR_CLUB = _upsert("members", "club_id = :club")
_DUE = outbox.c.due <= sa.bindparam("now")


class Notice(NamedTuple):
    device: str
    table: str
    kind: Kind
    token: str | None
    turn: int | None
    lease: float
    attempts: int
    player: str
    push: str | None  # the device's subscription


def for_seat(table: str, kind: Kind, token: str | None, turn: int | None, due: float) -> Statement:
    row = {"table": table, "kind": kind, "token": token, "turn": turn, "due": due}
    return _FOR_SEAT, row | {"owned": token}


def for_club(table: str, club: str, due: float) -> Statement:
    row = {"table": table, "kind": "club", "token": None, "turn": None, "due": due}
    return _FOR_CLUB, row | {"club": club}


def any_due(db: sa.Connection) -> bool:
    query = sa.select(outbox.c.kind).where(_DUE).limit(1)
    return db.scalar(query, {"now": database.now(db)}) is not None


def take(db: sa.Connection, most: int) -> list[Notice]:
    """Lease what is due. A row that a move is just replacing is left for the next time."""
    now = database.now(db)
    query = sa.select(outbox, devices.c.player_id, devices.c.push).join(devices).where(_DUE)
    query = query.order_by(outbox.c.due).limit(most).with_for_update(of=outbox, skip_locked=True)
    taken = [Notice(*row) for row in db.execute(query, {"now": now})]
    for notice in taken:
        db.execute(outbox.update().where(*_row_of(notice)).values(due=now + LEASE_SECONDS))
    return [notice._replace(lease=now + LEASE_SECONDS) for notice in taken]


def finish(db: sa.Connection, notice: Notice) -> None:
    db.execute(outbox.delete().where(*_row_of(notice)))


def put_off(db: sa.Connection, notice: Notice, until: float, failed: bool) -> None:
    later = outbox.update().where(*_row_of(notice))
    db.execute(later.values(due=until, attempts=notice.attempts + failed))


def unsubscribe(db: sa.Connection, notice: Notice) -> None:
    """Unless the device has subscribed anew meanwhile."""
    gone = devices.update().filter_by(id=notice.device, push=notice.push).values(push=None)
    if db.execute(gone).rowcount:
        finish(db, notice)


def _row_of(notice: Notice) -> list[sa.ColumnElement[bool]]:
    """A newer notice in its place has another `due`, and is left alone."""
    own = {"device_id": notice.device, "table_id": notice.table, "kind": notice.kind}
    return [outbox.c[key] == value for key, value in (own | {"due": notice.lease}).items()]
