"""Counting results into their ladders: each once, and in an order that a rebuild repeats."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import groupby

import sqlalchemy as sa

from bricabrac.server.players.ladder import Finish, Ladder, Result, Standing
from bricabrac.server.storage.schema import (
    clubs,
    meetings,
    players,
    results,
    seats,
    standings,
    tables,
)

BATCH = 50
OUTCOMES = ("won", "drawn", "lost")
_DUE = sa.select(tables.c.id).where(tables.c.counted_order == 0)


def any_due(db: sa.Connection) -> bool:
    return db.scalar(_DUE.limit(1)) is not None


def count_due(db: sa.Connection) -> None:
    last = db.scalar(sa.select(sa.func.max(tables.c.counted_order))) or 0
    due = db.scalars(_DUE.order_by(tables.c.ended).limit(BATCH)).all()
    for number, id in enumerate(due, last + 1):
        db.execute(tables.update().where(tables.c.id == id).values(counted_order=number))
    for result in [*_results(db, tables.c.id.in_(due))]:
        if (owner := result.club or next(iter(result.places), None)) and _exists(db, owner):
            ladder = _take_out(db, owner, result.game, result.places)
            ladder.add(result)
            _store(db, owner, ladder)


def rebuild(db: sa.Connection, owner: str) -> int:
    """Work a ladder out afresh from its games. Gives how many there are."""
    for table in (results, standings, meetings):
        db.execute(table.delete().where(table.c.ladder == owner))
    if not _exists(db, owner):
        return 0
    own = tables.c.id.in_(sa.select(seats.c.table_id).where(seats.c.player_id == owner))
    ladder = Ladder()
    for games in (tables.c.club == owner, tables.c.club.is_(None) & own):
        for result in _results(db, games):
            ladder.add(result)
    _store(db, owner, ladder)
    return len({result.table for result, *_ in ladder.changes})


def all_ladders(db: sa.Connection) -> list[str]:
    return [*db.scalars(sa.select(clubs.c.id)), *db.scalars(sa.select(players.c.id))]


def _exists(db: sa.Connection, owner: str) -> bool:
    return any(db.scalar(sa.select(its.c.id).where(its.c.id == owner)) for its in (clubs, players))


def _results(db: sa.Connection, which: sa.ColumnElement[bool]) -> Iterator[Result]:
    head = tables.c.id, tables.c.game, tables.c.club, tables.c.ended, tables.c.counted_order
    query = sa.select(*head, seats.c.player_id, seats.c.bot, seats.c.place).join(seats)
    # With `+ 0`, SQLite does not walk the index of all counted games.
    order = tables.c.counted_order + 0
    rows = db.execute(
        query.where(which, order > 0, tables.c.unrated.is_(None)).order_by(order, seats.c.seat)
    )
    for (id, game, club, ended, counted_order), group in groupby(rows, lambda row: row[:5]):
        yield Result(id, game, club, ended, counted_order, [Finish(*row[5:]) for row in group])


def _take_out(db: sa.Connection, owner: str, game: str, some: Collection[str]) -> Ladder:
    """The part of a ladder that a game can change. Its rows are gone until it is stored."""

    def take(table: sa.Table) -> Iterator[sa.RowMapping]:
        theirs = table.c.ladder == owner, table.c.game == game, table.c.player_id.in_([*some])
        yield from db.execute(table.select().where(*theirs)).mappings().all()
        db.execute(table.delete().where(*theirs))

    ladder = Ladder()
    for row in take(standings):
        standing = Standing(*(row[key] for key in Standing._fields))
        ladder.standings[game, row["season"], row["player_id"]] = standing
    for row in take(meetings):
        outcomes = Counter({key: row[key] for key in OUTCOMES})
        ladder.meetings[row["player_id"], game, row["rival"]] = outcomes
    return ladder


def _store(db: sa.Connection, owner: str, ladder: Ladder) -> None:
    rows: dict[sa.Table, list[tuple[object, ...]]] = {
        standings: [(owner, *key, *standing) for key, standing in ladder.standings.items()],
        meetings: [
            (owner, *key, *(times[outcome] for outcome in OUTCOMES))
            for key, times in ladder.meetings.items()
        ],
        results: [
            (result.table, player, owner, result.game, result.counted_order, after, after - before)
            for result, player, before, after in ladder.changes
        ],
    }
    for table, values in rows.items():
        if values:
            columns = table.c.keys()
            db.execute(table.insert(), [dict(zip(columns, row, strict=True)) for row in values])
