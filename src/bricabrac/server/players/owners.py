"""Which player owns which seat. Each seat of each table has one owner, or none."""

from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from bricabrac.server.keys import Digest
from bricabrac.server.players import rebuilding, seat_keys
from bricabrac.server.storage.revocations import revoke
from bricabrac.server.storage.schema import owners, seats, tables
from bricabrac.server.storage.writes import MARK_FOR_COUNTING, Statement

# A player's token is this prefix and a seat's digest, since a player may have several seats at one
# table.
OWN = "own."
_CLAIM = sa.text("INSERT INTO owners VALUES (:table, :digest, :player) ON CONFLICT DO NOTHING")
_CARRY = sa.text(
    "INSERT INTO owners SELECT :new, token, player_id FROM owners "
    "WHERE table_id = :old AND token = :digest ON CONFLICT DO NOTHING"
)


def claim(player: str, table: str, digest: Digest) -> Statement:
    return _CLAIM, {"table": table, "digest": digest, "player": player}


def carry_over(old: str, new: str, digest: Digest) -> list[Statement]:
    """A seat at a rematch starts with the owner and the links of the seat before it."""
    owner = _CARRY, {"old": old, "new": new, "digest": digest}
    return [owner, seat_keys.carry_links(old, new, digest)]


def held_at(db: sa.Connection, player: str | None, table: str) -> Sequence[Digest]:
    """The digests of a player's seats at a table."""
    query = sa.select(seats.c.digest, seats.c.player_id).filter_by(table_id=table)
    return [digest for digest, owner in db.execute(query) if player and owner == player]


def adoptable(db: sa.Connection, player: str | None, opened: seat_keys.Opened) -> seat_keys.Opened:
    """The seats among `opened` that have no owner, or that the player owns already."""
    query = sa.select(seats.c.table_id, seats.c.digest, seats.c.player_id)
    query = query.where(seats.c.digest.in_({digest for _, digest in opened}))
    return {
        (table, digest): opened[table, digest]
        for table, digest, owner in (db.execute(query) if opened else ())
        if (table, digest) in opened and owner in (None, player)
    }


def adopt(db: sa.Connection, player: str, keys: Iterable[str]) -> dict[str, str]:
    """Give the player the seats that these keys open, unless they are someone else's.

    Returns the token that replaces each key.
    """
    found, adopted = adoptable(db, player, seat_keys.opened_by(db, keys)), False
    for table, digest in found:
        free = seats.update().filter_by(table_id=table, digest=digest, player_id=None)
        if db.execute(free.values(player_id=player)).rowcount:
            db.execute(owners.insert().values(table_id=table, digest=digest, player_id=player))
            db.execute(MARK_FOR_COUNTING.where(tables.c.id == table))
            revoke(db, seat_keys.end_links(db, table, digest))
            adopted = True
    if adopted:
        rebuilding.begin(db, player)
    return {key: OWN + digest for (_, digest), key in found.items()}
