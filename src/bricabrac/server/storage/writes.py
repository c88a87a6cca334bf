"""The rows that a change of a table writes."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.engine.interfaces import DBAPICursor

from bricabrac.server.keys import Digest
from bricabrac.server.storage.news import NOTIFY
from bricabrac.server.storage.schema import deal_tables, entries, owners, seats, tables

Row = tuple[int, str]  # an entry's position, and the entry as JSON
Statement = tuple[sa.ClauseElement, Mapping[str, object]]


class Conflict(Exception):
    """Another process wrote that position first."""


class TableRow(NamedTuple):
    game: str
    status: str
    opened: float
    started: float | None
    ended: float | None
    changed: float
    due: float | None
    edition: str | None
    saved: str | None
    round: int | None
    clock: float | None
    club: str | None
    code: str | None
    deal: str | None
    unrated: str | None


class SeatRow(NamedTuple):
    name: str | None
    bot: str | None
    digest: Digest | None
    score: int | None
    to_move: bool
    waited_for: bool
    awaited: bool
    stand_in: bool
    abandoned: bool
    place: int | None
    unearned: str | None
    ended: float | None


class DealRow(NamedTuple):
    deal: str
    until: float
    sender: int | None


class Summary(NamedTuple):
    table: TableRow
    seats: list[SeatRow]
    deals: Sequence[DealRow] = ()  # this list only ever grows


class Write(NamedTuple):
    table: str
    position: int
    entries: Sequence[str]
    summary: Summary
    was: Summary | None  # None for a new table
    also: Sequence[Statement] = ()  # more statements for the same transaction


def _values(*names: str) -> dict[str, sa.BindParameter[object]]:
    return {name: sa.bindparam(name) for name in names}


_TABLE, _SEAT = sa.bindparam("table"), sa.bindparam("index")  # type: ignore[var-annotated]
_THE_SEAT = seats.c.table_id == _TABLE, seats.c.seat == _SEAT
_OWNER = sa.select(owners.c.player_id).where(
    owners.c.table_id == _TABLE, owners.c.digest == sa.bindparam("digest")
)
_ADD_TABLE = tables.insert().inline().values(id=_TABLE, **_values(*TableRow._fields))
_ADD_ENTRY = entries.insert().values(table_id=_TABLE, **_values("position", "data"))
_ADD_SEAT = seats.insert().values(
    table_id=_TABLE, seat=_SEAT, player_id=_OWNER.scalar_subquery(), **_values(*SeatRow._fields)
)
_ADD_DEAL = deal_tables.insert().values(table_id=_TABLE, **_values(*DealRow._fields))
_DROP_SEAT = seats.delete().where(*_THE_SEAT)
_LAST_NUMBER = sa.select(sa.func.max(tables.c.number))
_COUNT_TABLES = sa.select(sa.func.count()).select_from(tables)
_HAS_PLAYER = sa.exists().where(seats.c.table_id == tables.c.id, seats.c.player_id.is_not(None))
# Marks every finished, rated table with a player as due for counting, unless it is counted already.
MARK_FOR_COUNTING = (
    tables.update()
    .where(tables.c.ended.is_not(None), tables.c.unrated.is_(None), _HAS_PLAYER)
    .values(counted_order=sa.func.coalesce(tables.c.counted_order, 0))
)
_MARK_ONE = MARK_FOR_COUNTING.where(tables.c.id == _TABLE)


@cache
def _set_table(*columns: str) -> sa.Update:
    return tables.update().where(tables.c.id == _TABLE).values(_values(*columns))


@cache
def _set_seat(*columns: str) -> sa.Update:
    update = seats.update().where(*_THE_SEAT).values(_values(*columns))
    return update.values(player_id=_OWNER.scalar_subquery()) if "digest" in columns else update


def statements_of(write: Write, notify: bool) -> Iterable[Statement]:
    table, summary = write.table, write.summary
    if write.was is None:
        yield _ADD_TABLE, {"table": table, **summary.table._asdict()}
    for position, text in enumerate(write.entries, write.position):
        yield _ADD_ENTRY, {"table": table, "position": position, "data": text}
    yield from write.also
    yield from changes_of(table, summary, write.was or Summary(summary.table, []))
    if summary.table.ended:
        yield _MARK_ONE, {"table": table}
    if notify:
        news = {"table": table, "position": write.position + len(write.entries)}
        yield NOTIFY, {"news": json.dumps(news)}


def changes_of(table: str, now: Summary, was: Summary) -> Iterable[Statement]:
    """The statements that turn one summary into another.

    Skipping equal values spares the indexes.
    """
    old_row, old_seats, old_deals = was
    if changed := _differences(now.table, old_row):
        yield _set_table(*changed), {"table": table, **changed}
    for index, seat in enumerate(now.seats):
        if index >= len(old_seats):
            yield _ADD_SEAT, {"table": table, "index": index, **seat._asdict()}
        elif seat != old_seats[index]:
            changed = _differences(seat, old_seats[index])
            yield _set_seat(*changed), {"table": table, "index": index, **changed}
    for index in range(len(now.seats), len(old_seats)):
        yield _DROP_SEAT, {"table": table, "index": index}
    for deal in now.deals[len(old_deals) :]:
        yield _ADD_DEAL, {"table": table, **deal._asdict()}


def _differences(now: TableRow | SeatRow, was: TableRow | SeatRow) -> dict[str, object]:
    facts = zip(now._fields, now, was, strict=True)
    return {column: new for column, new, old in facts if new != old}


class Cursor:
    """Runs statements on the driver's own cursor.

    SQLAlchemy's overhead exceeds the write's cost.
    """

    def __init__(self, cursor: DBAPICursor, dialect: sa.Dialect) -> None:
        self._cursor, self._dialect = cursor, dialect

    def run(self, statements: Iterable[Statement]) -> None:
        try:
            for statement, values in statements:
                sql, constants = _compile(statement, self._dialect)
                self._cursor.execute(sql, {**constants, **values})
        except self._dialect.loaded_dbapi.IntegrityError:
            raise Conflict from None

    def has_tables(self, count: int) -> bool:
        """Whether at least `count` tables are stored.

        Counting is slow, so it is done only once the highest table number has reached `count`.
        """
        return all(self._figure(query) >= count for query in (_LAST_NUMBER, _COUNT_TABLES))

    def _figure(self, query: sa.ClauseElement) -> int:
        self.run([(query, {})])
        return int(self._cursor.fetchall()[0][0] or 0)


@cache
def _compile(statement: sa.ClauseElement, dialect: sa.Dialect) -> tuple[str, dict[str, object]]:
    compiled = statement.compile(dialect=dialect)
    return str(compiled), {name: it for name, it in compiled.params.items() if it is not None}
