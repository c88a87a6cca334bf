"""Leaving a club or the server. Rights end at once, and `jobs/departures.py` clears the seats."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from bricabrac.server.keys import Digest
from bricabrac.server.players import box_results, clubs, devices, editions, links, rebuilding, tries
from bricabrac.server.storage import database, schema
from bricabrac.server.storage.removal import delete_tables
from bricabrac.server.storage.revocations import revoke
from bricabrac.server.storage.schema import departures, entries, owners, players, seats, tables
from bricabrac.server.storage.store import read_entries
from bricabrac.server.tables.erasure import NOBODY, Erasure

BATCH = 10  # tables in one transaction, which moves must wait for
IDLE_SECONDS = 7 * 24 * 3600
# Whether a player has more than a name and devices.
HAS_ANYTHING = sa.or_(
    players.c.invited,
    *(
        sa.exists().where(table.c.player_id == players.c.id)
        for table in (
            owners,
            schema.members,
            schema.editions,
            schema.links,
            schema.puzzle_answers,
            schema.climbs,
        )
    ),
)


class Departure(NamedTuple):
    player: str
    club: str  # empty for the server


def delete_player(db: sa.Connection, player: str) -> None:
    for device in devices.devices_of(db, player):
        links.part_from(db, device["id"])
    for each in clubs.clubs_of(db, player):
        clubs.leave(db, each["club"], player)
    editions.delete_own(db, player)
    box_results.erase_name(db, player)
    if db.execute(players.delete().where(players.c.id == player)).rowcount:
        db.execute(departures.insert().values(player_id=player, club=""))
        rebuilding.begin(db, player)
        revoke(db, [player])


def prune_idle(db: sa.Connection) -> None:
    """Delete the players who have only a name and devices, and have been away for a week."""
    known = schema.devices.c
    is_about = (known.seen > database.now(db) - IDLE_SECONDS) | known.push.is_not(None)
    idle = ~HAS_ANYTHING, ~sa.exists().where(known.player_id == players.c.id, is_about)
    db.execute(players.delete().where(*idle))


def pending(db: sa.Connection) -> list[Departure]:
    return [Departure(*row) for row in db.execute(sa.select(departures).limit(20))]


def seats_to_abandon(db: sa.Connection, departure: Departure) -> Sequence[tuple[str, Digest]]:
    """The leaving player's seats in unfinished games, each as a table's id and a digest."""
    query = sa.select(tables.c.id, seats.c.digest, tables.c.club).join(seats)
    rows = db.execute(query.where(seats.c.player_id == departure.player, seats.c.ended.is_(None)))
    return [(id, digest) for id, digest, club in rows if departure.club in ("", club)]


def digests_of(db: sa.Connection, player: str, most: int | None = None) -> dict[str, set[Digest]]:
    """By table, the digests of the player's seats, including seats that they have given up."""
    ids = sa.select(owners.c.table_id).filter_by(player_id=player).distinct().limit(most)
    query = sa.select(owners.c.table_id, owners.c.digest).filter_by(player_id=player)
    found = defaultdict(set)
    for id, digest in db.execute(query.where(owners.c.table_id.in_(ids.correlate(None)))):
        found[id].add(digest)
    return found


def erase_some(db: sa.Connection, player: str) -> bool:
    """Take a deleted player off a few of their tables. Returns whether there were any."""
    found = digests_of(db, player, BATCH)
    for id, digests in found.items():
        if _is_nobody_elses(db, id, digests):
            delete_tables(db, [id])
        else:
            _erase(db, id, digests)
    db.execute(owners.delete().filter_by(player_id=player).where(owners.c.table_id.in_(found)))
    return bool(found)


def _is_nobody_elses(db: sa.Connection, table: str, digests: set[Digest]) -> bool:
    seated = set(db.scalars(sa.select(seats.c.digest).filter_by(table_id=table))) - {None}
    is_damaged = db.scalar(sa.select(tables.c.status).filter_by(id=table)) == "damaged"
    return seated <= digests and not is_damaged and not tries.has_takers(db, table)


def _erase(db: sa.Connection, table: str, digests: set[Digest]) -> None:
    """Erase a person's name and chat from a table. Every move stays."""
    erasure = Erasure(read_entries(db, table, 0), digests)
    for position, entry in erasure.changes():
        stored = entries.update().filter_by(table_id=table, position=position)
        db.execute(stored.values(data=entry.model_dump_json()))
    there = seats.update().filter_by(table_id=table)
    db.execute(there.where(seats.c.digest.in_(erasure.nameless)).values(name=NOBODY))
    for old, new in erasure.replacements.items():
        db.execute(there.filter_by(digest=old).values(digest=new))
    revoke(db, [table])


def finish(db: sa.Connection, departure: Departure) -> None:
    db.execute(departures.delete().filter_by(player_id=departure.player, club=departure.club))


def gone_from(db: sa.Connection, table: str, club: str | None) -> set[Digest]:
    """The digests at a table whose owners have since left its club, or the server."""
    query = sa.select(seats.c.digest, seats.c.player_id, players.c.id)
    query = query.outerjoin(players, players.c.id == seats.c.player_id)
    return {
        digest
        for digest, owner, still in db.execute(query.where(seats.c.table_id == table)).all()
        if owner and (not still or (club and not clubs.is_member(db, club, owner)))
    }
