"""The rows that a change of a table writes."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.engine.interfaces import DBAPICursor

from bricabrac.server.storage.news import NOTIFY
from bricabrac.server.storage.schema import entries, seats, tables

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


class SeatRow(NamedTuple):
    score: int | None
    to_move: bool


class Summary(NamedTuple):
    table: TableRow
    seats: list[SeatRow]


class Write(NamedTuple):
    table: str
    position: int
    entries: Sequence[str]
    summary: Summary
    was: Summary | None  # None for a new table


def _values(*names: str) -> dict[str, sa.BindParameter[object]]:
    return {name: sa.bindparam(name) for name in names}


_TABLE, _SEAT = sa.bindparam("table"), sa.bindparam("place")  # type: ignore[var-annotated]
_ADD_TABLE = tables.insert().inline().values(id=_TABLE, **_values(*TableRow._fields))
_ADD_ENTRY = entries.insert().values(table_id=_TABLE, **_values("position", "data"))
_ADD_SEAT = seats.insert().values(table_id=_TABLE, seat=_SEAT, **_values(*SeatRow._fields))
_THE_SEAT = seats.c.table_id == _TABLE, seats.c.seat == _SEAT
_SET_SEAT = seats.update().where(*_THE_SEAT).values(_values(*SeatRow._fields))
_COUNT_TABLES = sa.select(sa.func.max(tables.c.number))
_DROP_SEAT = seats.delete().where(*_THE_SEAT)


@cache
def _set_table(*columns: str) -> sa.Update:
    return tables.update().where(tables.c.id == _TABLE).values(_values(*columns))


def statements_of(write: Write, notify: bool) -> Iterable[Statement]:
    table, summary = write.table, write.summary
    if write.was is None:
        yield _ADD_TABLE, {"table": table, **summary.table._asdict()}
    for position, text in enumerate(write.entries, write.position):
        yield _ADD_ENTRY, {"table": table, "position": position, "data": text}
    yield from changes_of(table, summary, write.was or Summary(summary.table, []))
    if notify:
        news = {"table": table, "position": write.position + len(write.entries)}
        yield NOTIFY, {"news": json.dumps(news)}


def changes_of(table: str, now: Summary, was: Summary | None) -> Iterable[Statement]:
    """Only what differs is written, which spares the indexes."""
    old_row, old_seats = was or ([...] * len(now.table), [])
    facts = zip(TableRow._fields, now.table, old_row, strict=True)
    if changed := {column: new for column, new, old in facts if new != old}:
        yield _set_table(*changed), {"table": table, **changed}
    for place, seat in enumerate(now.seats):
        if place >= len(old_seats) or seat != old_seats[place]:
            statement = _SET_SEAT if place < len(old_seats) else _ADD_SEAT
            yield statement, {"table": table, "place": place, **seat._asdict()}
    for place in range(len(now.seats), len(old_seats)):
        yield _DROP_SEAT, {"table": table, "place": place}


class Cursor:
    """The driver's own cursor, since SQLAlchemy's way there costs more than the write."""

    def __init__(self, cursor: DBAPICursor, dialect: sa.Dialect) -> None:
        self._cursor, self._dialect = cursor, dialect

    def run(self, statements: Iterable[Statement]) -> None:
        try:
            for statement, values in statements:
                sql, constants = _compile(statement, self._dialect)
                self._cursor.execute(sql, {**constants, **values})
        except self._dialect.loaded_dbapi.IntegrityError:
            raise Conflict from None

    def count_tables(self) -> int:
        self.run([(_COUNT_TABLES, {})])
        return int(self._cursor.fetchall()[0][0] or 0)


@cache
def _compile(statement: sa.ClauseElement, dialect: sa.Dialect) -> tuple[str, dict[str, object]]:
    compiled = statement.compile(dialect=dialect)
    return str(compiled), {name: value for name, value in compiled.params.items() if value}
