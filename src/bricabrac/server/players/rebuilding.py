"""Working a ladder out afresh from its games, in steps so short that no move waits long.

The new standings grow in memory, and replace the old ones in the last step. Until then the ladder
stays marked as stale, so whoever runs next finishes a rebuild that was cut short.
"""

from collections import deque
from collections.abc import Sequence

import sqlalchemy as sa

from bricabrac.server.players import ratings
from bricabrac.server.players.ladder import Ladder
from bricabrac.server.storage.database import beside_a_server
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
from bricabrac.server.storage.stale import stale

GAMES_A_STEP = 50


class Rebuild:
    """One rebuild of a ladder. Each step needs its own transaction. If one fails, start anew."""

    def __init__(self, owner: str) -> None:
        self._owner, self._ladder = owner, Ladder()
        self._mark: str | None = None
        self._todo: deque[tuple[int, str]] = deque()  # tables, by their order of counting
        self._reached = 0

    def step(self, db: sa.Connection) -> bool:
        """Count the next few games. Returns whether more steps are needed."""
        if (mark := ratings.mark_of(db, self._owner)) is None:
            return False  # another process was quicker
        if mark != self._mark:
            self._mark, self._ladder, self._reached = mark, Ladder(), 0
            self._todo = self._later_tables(db)
        if batch := [self._todo.popleft() for _ in range(min(GAMES_A_STEP, len(self._todo)))]:
            self._count(db, [id for _, id in batch])
            self._reached = batch[-1][0]
        self._todo = self._todo or self._later_tables(db)
        if not self._todo:
            self._swap(db)
        return bool(self._todo)

    def _later_tables(self, db: sa.Connection) -> deque[tuple[int, str]]:
        """The tables still to do: each counts in this ladder, or has an old result in it."""
        # Here and below, `+ 0` and `concat("")` keep SQLite away from an index that is slower.
        order, owner = tables.c.counted_order + 0, self._owner
        games = sa.select(order, tables.c.id).where(order > self._reached)
        counted = sa.select(results.c.counted_order, results.c.table_id).filter_by(ladder=owner)
        found = sa.union(
            games.where(tables.c.club == owner),
            games.join(seats).where(seats.c.player_id == owner, tables.c.club.concat("").is_(None)),
            counted.where(results.c.counted_order > self._reached),
        )
        return deque(sorted((number, id) for number, id in db.execute(found)))

    def _count(self, db: sa.Connection, ids: Sequence[str]) -> None:
        theirs = results.c.table_id.in_(ids), results.c.ladder.concat("") == self._owner
        db.execute(results.delete().where(*theirs))
        for result in ratings.results_of(db, ids) if ratings.exists(db, self._owner) else ():
            if result.ladder == self._owner:
                self._ladder.add(result)
        ratings.store_changes(db, self._owner, self._ladder)

    def _swap(self, db: sa.Connection) -> None:
        for table in (standings, meetings, stale_ladders):
            db.execute(table.delete().filter_by(ladder=self._owner))
        ratings.store_totals(db, self._owner, self._ladder)


def begin(db: sa.Connection, owner: str) -> None:
    """Mark a ladder as stale, and take the first step. For a short ladder, that is the only one."""
    db.execute(*stale(owner))
    Rebuild(owner).step(db)


def mark_all(db: sa.Connection) -> None:
    for owner in db.scalars(sa.union(sa.select(clubs.c.id), sa.select(players.c.id))).all():
        db.execute(*stale(owner))


def pending(db: sa.Connection) -> Sequence[str]:
    return db.scalars(sa.select(stale_ladders.c.ladder)).all()


def finish_all(engine: sa.Engine) -> None:
    """Rebuild every stale ladder, for the command line. A server does this as a chore."""
    with engine.connect() as db:
        owners = pending(db)
    for owner in owners:
        rebuild, goes_on = Rebuild(owner), True
        while goes_on:
            with beside_a_server(engine) as db:
                goes_on = rebuild.step(db)
