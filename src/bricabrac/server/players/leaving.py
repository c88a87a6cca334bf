"""Leaving a club or the server. Rights end at once, and `jobs/departures.py` clears the seats."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from bricabrac.server.keys import Digest, digest_of, new_id
from bricabrac.server.players import clubs, devices, editions, links, ratings
from bricabrac.server.storage.removal import delete_tables
from bricabrac.server.storage.revocations import revoke
from bricabrac.server.storage.schema import departures, entries, owners, players, seats, tables
from bricabrac.server.storage.store import read_entries
from bricabrac.server.tables.entries import Rematch
from bricabrac.server.tables.erasure import NOBODY, erased, readable, traces_in


class Departure(NamedTuple):
    player: str
    club: str  # empty for the server


def delete_player(db: sa.Connection, player: str) -> None:
    for device in devices.devices_of(db, player):
        links.part_from(db, device["id"])
    for each in clubs.clubs_of(db, player):
        clubs.leave(db, each["club"], player)
    editions.delete_own(db, player)
    if db.execute(players.delete().where(players.c.id == player)).rowcount:
        db.execute(departures.insert().values(player_id=player, club=""))
        ratings.rebuild(db, player)
        revoke(db, [player])


def pending(db: sa.Connection) -> list[Departure]:
    return [Departure(*row) for row in db.execute(sa.select(departures).limit(20))]


def seats_to_abandon(db: sa.Connection, departure: Departure) -> Sequence[tuple[str, Digest]]:
    """Tables, and the seats' digests."""
    query = sa.select(tables.c.id, seats.c.digest, tables.c.club).join(seats)
    rows = db.execute(query.where(seats.c.player_id == departure.player, seats.c.ended.is_(None)))
    return [(id, digest) for id, digest, club in rows if departure.club in ("", club)]


def tables_of(db: sa.Connection, player: str) -> list[str]:
    """With the waiting rooms that they left again."""
    seated = sa.select(seats.c.table_id).where(seats.c.player_id == player)
    first = sa.select(owners.c.table_id).where(owners.c.player_id == player)
    return [*db.scalars(sa.union(seated, first))]


def digests_of(db: sa.Connection, player: str) -> set[Digest]:
    return set(db.scalars(sa.select(owners.c.digest).where(owners.c.player_id == player)))


def erase_from(db: sa.Connection, ids: Sequence[str], digests: set[Digest]) -> None:
    """A table with nobody else at it is deleted. The others keep every move."""
    todo = [*ids]
    for id in todo:
        seated = set(db.scalars(sa.select(seats.c.digest).where(seats.c.table_id == id))) - {None}
        is_damaged = db.scalar(sa.select(tables.c.status).filter_by(id=id)) == "damaged"
        if seated <= digests and not is_damaged:
            delete_tables(db, [id])
        else:
            todo += _erase(db, id, digests)


def _erase(db: sa.Connection, id: str, digests: set[Digest]) -> list[str]:
    """Gives its rematch, where the player may have got up before the start."""
    traces = [*traces_in(rows := read_entries(db, id, 0), digests)]
    found = {seat.digest for _, trace in traces for seat in getattr(trace, "seats", ())}
    replacements = {digest: digest_of(new_id()) for digest in found & digests}
    for position, trace in traces:
        text = erased(trace, replacements).model_dump_json()
        db.execute(entries.update().filter_by(table_id=id, position=position).values(data=text))
    for old, new in replacements.items():
        db.execute(
            seats.update().filter_by(table_id=id, digest=old).values(name=NOBODY, digest=new)
        )
    revoke(db, [id])
    return [entry.table for _, entry in readable(rows) if traces and isinstance(entry, Rematch)]


def finish(db: sa.Connection, departure: Departure) -> None:
    if not departure.club:
        db.execute(owners.delete().filter_by(player_id=departure.player))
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
