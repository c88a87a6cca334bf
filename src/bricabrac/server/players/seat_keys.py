"""The keys that open a seat without a cookie.

Whoever sits down without a cookie gets the seat's first key. The digest of that key is the seat's
digest. Each further key is a private link, and has a row in `seat_links`.

A screen's key has such a row too, but opens no seat. The screen sees the table with the rights of
the player who made the key.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import sqlalchemy as sa

from bricabrac.server.keys import Digest, digest_of
from bricabrac.server.players.devices import Player
from bricabrac.server.storage import database
from bricabrac.server.storage.schema import seat_links, seats
from bricabrac.server.storage.writes import Statement

Opened = Mapping[tuple[str, Digest], str]  # keys, by the table and the digest of a seat
NO_SEAT = Digest("")
_LINK_AT = (
    sa.select(seat_links.c.digest, seat_links.c.player_id)
    .filter_by(key=sa.bindparam("key"), table_id=sa.bindparam("table"))
    .where(seat_links.c.until.is_(None) | (seat_links.c.until > sa.bindparam("now")))
)
_CARRY = sa.text(
    "INSERT INTO seat_links SELECT key, :new, token, player_id, device_id, until FROM seat_links "
    "WHERE table_id = :old AND token = :digest ON CONFLICT DO NOTHING"
)
_FOLLOW = sa.text(
    "UPDATE seat_links SET token = :new, player_id = :player, device_id = NULL "
    "WHERE table_id = :table AND token = :old"
)


class SeatLink(NamedTuple):
    digest: Digest
    maker: str | None  # the player who made the link. Its bearer has their rights at the table


def link_at(db: sa.Connection, table: str, key: str) -> SeatLink | None:
    asked = {"key": digest_of(key), "table": table, "now": database.now(db)}
    row = db.execute(_LINK_AT, asked).first()
    return SeatLink(*row) if row else None


def opened_by(db: sa.Connection, keys: Iterable[str]) -> Opened:
    given = {digest_of(key): key for key in keys}
    if not given:
        return {}
    first = sa.select(seats.c.table_id, seats.c.digest, seats.c.digest.label("key"))
    linked = sa.select(seat_links.c.table_id, seat_links.c.digest, seat_links.c.key)
    linked = linked.where(seat_links.c.digest != NO_SEAT)
    queries = linked.where(seat_links.c.key.in_(given)), first.where(seats.c.digest.in_(given))
    return {(id, digest): given[key] for query in queries for id, digest, key in db.execute(query)}


def add_link(
    db: sa.Connection,
    key: str,
    table: str,
    digest: Digest,
    by: Player | None,
    until: float | None = None,
) -> None:
    """Store a link to a seat. A player's link ends with the device on which they made it."""
    row = {"key": digest_of(key), "table_id": table}
    db.execute(seat_links.delete().filter_by(**row))
    maker = {"player_id": by.id, "device_id": by.device} if by else {}
    db.execute(seat_links.insert().values(**row, digest=digest, until=until, **maker))


def carry_links(old: str, new: str, digest: Digest) -> Statement:
    """Copy a seat's links to the same person's seat at a rematch."""
    return _CARRY, {"old": old, "new": new, "digest": digest}


def keep_links(table: str, old: Digest, new: Digest, player: str) -> Statement:
    """Move a seat's links to its new digest, when the player gives the seat up.

    The links count as that player's until someone adopts the seat.
    """
    return _FOLLOW, {"table": table, "old": old, "new": new, "player": player}


def end_links(db: sa.Connection, table: str, digest: Digest) -> set[str]:
    """End the links that players have made for a seat, at rematches too. Returns their makers."""
    made = sa.select(seat_links.c.key, seat_links.c.player_id).filter_by(
        table_id=table, digest=digest
    )
    makers = {key: player for key, player in db.execute(made) if player}
    db.execute(seat_links.delete().where(seat_links.c.key.in_(makers)))
    return set(makers.values())
