"""Reading and writing entries, off the event loop."""

import asyncio
import json
import logging
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

import sqlalchemy as sa

from bricabrac.server.refusal import Refusal
from bricabrac.server.storage.database import cause_of, file_of
from bricabrac.server.storage.schema import entries, reviews, tables
from bricabrac.server.tables.table import Entry

T = TypeVar("T")
CHANNEL = "bricabrac"
log = logging.getLogger("bricabrac")

_ADD_ENTRIES = entries.insert()
_SET_DUE = (
    tables.update().where(tables.c.id == sa.bindparam("table")).values(due=sa.bindparam("at"))
)
_READ_ENTRIES = (
    sa.select(entries.c.position, entries.c.data)
    .where(entries.c.table_id == sa.bindparam("table"), entries.c.position >= sa.bindparam("start"))
    .order_by(entries.c.position)
)
_NOTIFY = sa.select(sa.func.pg_notify(CHANNEL, sa.bindparam("news")))


class Conflict(Exception):
    """Another process wrote that position first."""


class Write(NamedTuple):
    table: str
    position: int
    entries: Sequence[Entry]
    due: float | None
    was_due: float | None = None


class Store:
    def __init__(self, engine: sa.Engine, max_tables: int) -> None:
        self.engine, self._max_tables = engine, max_tables
        self._file = file_of(engine.url)
        self._inode = self._file.stat().st_ino if self._file else None
        self.is_shared = self._file is None
        self._readers = ThreadPoolExecutor(4, "read")
        # SQLite takes one writer at a time, and a queue is fairer than its lock.
        self._writers = ThreadPoolExecutor(4 if self.is_shared else 1, "write")

    def close(self) -> None:
        self._readers.shutdown()
        self._writers.shutdown()
        self.engine.dispose()

    async def append(self, *writes: Write) -> None:
        """All of them, or none."""

        def work(db: sa.Connection) -> None:
            for write in writes:
                self._append(db, write)

        await self._run(self._writers, work)

    def _append(self, db: sa.Connection, write: Write) -> None:
        if write.position == 0:
            if (db.scalar(sa.select(sa.func.max(tables.c.number))) or 0) >= self._max_tables:
                raise Refusal(503, "too_many_tables", n=self._max_tables)
            db.execute(tables.insert(), {"id": write.table})
        rows = [
            {"table_id": write.table, "position": position, "data": json.dumps(entry)}
            for position, entry in enumerate(write.entries, write.position)
        ]
        db.execute(_ADD_ENTRIES, rows)
        if write.due != write.was_due:
            db.execute(_SET_DUE, {"table": write.table, "at": write.due})
        if self.is_shared:
            news = {"table": write.table, "position": write.position + len(rows)}
            db.execute(_NOTIFY, {"news": json.dumps(news)})

    async def read(self, table: str, start: int) -> Sequence[Any]:
        """Positions and entries as text, from `start` on."""
        keys = {"table": table, "start": start}
        return await self._run(self._readers, lambda db: db.execute(_READ_ENTRIES, keys).all())

    async def overdue(self, before: float, but: Collection[str]) -> Sequence[str]:
        query = sa.select(tables.c.id).where(tables.c.due <= before, tables.c.id.not_in(list(but)))
        query = query.order_by(tables.c.due).limit(500)
        return await self._run(self._readers, lambda db: db.scalars(query).all())

    async def tell_others(self, news: dict[str, Any]) -> None:
        await self._run(self._writers, lambda db: db.execute(_NOTIFY, {"news": json.dumps(news)}))

    async def read_review(self, table: str, seat: int) -> Any:
        query = sa.select(reviews.c.data).where(reviews.c.table_id == table, reviews.c.seat == seat)
        return json.loads(await self._run(self._readers, lambda db: db.scalar(query)) or "null")

    async def save_review(self, table: str, seat: int, review: dict[str, Any]) -> None:
        row = {"table_id": table, "seat": seat, "data": json.dumps(review)}
        with suppress(Conflict):
            await self._run(self._writers, lambda db: db.execute(reviews.insert(), row))

    async def _run(self, threads: ThreadPoolExecutor, work: Callable[[sa.Connection], T]) -> T:
        def transact() -> T:
            # SQLite would go on writing to a deleted file, and lose all of it.
            if self._file and self._file.stat().st_ino != self._inode:
                raise OSError("the database file was replaced")
            with self.engine.begin() as db:
                return work(db)

        try:
            return await asyncio.get_running_loop().run_in_executor(threads, transact)
        except sa.exc.IntegrityError:
            raise Conflict from None
        except (sa.exc.SQLAlchemyError, OSError) as error:
            log.error("The database failed: %s", cause_of(error))
            raise Refusal(503, "storage") from None
