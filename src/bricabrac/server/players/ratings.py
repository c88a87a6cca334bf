"""Counting results into their ladders: each once, and in an order that a rebuild repeats."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

import sqlalchemy as sa

from bricabrac.bots.rivals import all_ratings
from bricabrac.games.registry import GAMES
from bricabrac.server.players.ladder import Finish, Ladder, Result, Standing
from bricabrac.server.storage.schema import (
    clubs,
    meetings,
    players,
    results,
    seats,
    stale_ladders,
    standings,
    tables,
)

BATCH = 50
OUTCOMES = ("won", "drawn", "lost")
_DUE = sa.select(tables.c.id, tables.c.game).where(tables.c.counted_order == 0)


def any_due(db: sa.Connection) -> bool:
    return db.scalar(_DUE.limit(1)) is not None


def count_due(db: sa.Connection) -> None:
    last = db.scalar(sa.select(sa.func.max(tables.c.counted_order))) or 0
    due = db.execute(_DUE.order_by(tables.c.ended).limit(BATCH)).all()
    for number, (id, game) in enumerate(due, last + 1):
        db.execute(tables.update().where(tables.c.id == id).values(counted_order=number))
        _note_bot_ratings(db, id, game)
    for result in results_of(db, [id for id, _ in due]):
        if (owner := result.ladder) and exists(db, owner) and not mark_of(db, owner):
            ladder = _take_out(db, owner, result.game, result.players)
            ladder.add(result)
            store_changes(db, owner, ladder)
            store_totals(db, owner, ladder)


def _note_bot_ratings(db: sa.Connection, table: str, game: str) -> None:
    """Store the bots' current ratings, so that a rebuild agrees after they are measured again."""
    if game in GAMES and (ratings := all_ratings(GAMES[game])):
        rating = sa.case(ratings, value=seats.c.bot)
        db.execute(seats.update().filter_by(table_id=table).values(bot_rating=rating))


def games_counted(db: sa.Connection) -> int:
    return db.scalar(sa.select(sa.func.count(results.c.table_id.distinct()))) or 0


def exists(db: sa.Connection, owner: str) -> bool:
    return any(db.scalar(sa.select(its.c.id).where(its.c.id == owner)) for its in (clubs, players))


def mark_of(db: sa.Connection, owner: str) -> str | None:
    """The mark of a stale ladder, or None. Only `rebuilding.py` may change a stale ladder."""
    mark: str | None = db.scalar(sa.select(stale_ladders.c.mark).filter_by(ladder=owner))
    return mark


def results_of(db: sa.Connection, ids: Sequence[str]) -> list[Result]:
    """The results of the rated games among these tables, in the order of counting."""
    head = tables.c.id, tables.c.game, tables.c.club, tables.c.ended, tables.c.counted_order
    query = sa.select(*head, *seats.c["player_id", "bot", "place", "unearned", "bot_rating"])
    query = query.join(seats).where(tables.c.id.in_(ids), tables.c.unrated.is_(None))
    # With `+ 0`, SQLite does not walk the index of all counted games.
    rows = db.execute(query.order_by(tables.c.counted_order + 0, seats.c.seat))
    return [
        Result(id, game, club, ended, order, [Finish(*row[5:]) for row in group])
        for (id, game, club, ended, order), group in groupby(rows, lambda row: row[:5])
    ]


def _take_out(db: sa.Connection, owner: str, game: str, some: Collection[str]) -> Ladder:
    """Load the part of a ladder that a game can change, and delete its rows.

    `store_totals` writes them back.
    """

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


def store_changes(db: sa.Connection, owner: str, ladder: Ladder) -> None:
    """Store what each game did to its players' ratings, and empty `ladder.changes`."""
    changes, ladder.changes = ladder.changes, []
    rows = [
        (result.table, player, owner, result.game, result.counted_order, after, after - before)
        for result, player, before, after in changes
    ]
    _insert(db, results, rows)


def store_totals(db: sa.Connection, owner: str, ladder: Ladder) -> None:
    _insert(db, standings, [(owner, *key, *value) for key, value in ladder.standings.items()])
    met = [(owner, *key, *(n[each] for each in OUTCOMES)) for key, n in ladder.meetings.items()]
    _insert(db, meetings, met)


def _insert(db: sa.Connection, table: sa.Table, rows: Sequence[Sequence[object]]) -> None:
    if rows:
        db.execute(table.insert(), [dict(zip(table.c.keys(), row, strict=True)) for row in rows])
