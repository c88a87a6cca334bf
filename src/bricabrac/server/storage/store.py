"""Reading and writing, off the event loop, and never for longer than a caller would wait."""

import asyncio
import json
import logging
import threading
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

import sqlalchemy as sa

from bricabrac.server.pool import Pool, settle
from bricabrac.server.refusal import Refusal
from bricabrac.server.storage.database import cause_of, file_of, in_turn
from bricabrac.server.storage.news import NOTIFY
from bricabrac.server.storage.schema import entries, reviews, tables, uptimes
from bricabrac.server.storage.sqlite import Files
from bricabrac.server.storage.writes import Conflict, Cursor, Row, Write, statements_of

T = TypeVar("T")
P = ParamSpec("P")
PATIENCE_SECONDS = 5
log = logging.getLogger("bricabrac")

_READ_ENTRIES = (
    sa.select(entries.c.position, entries.c.data)
    .where(entries.c.table_id == sa.bindparam("table"), entries.c.position >= sa.bindparam("start"))
    .order_by(entries.c.position)
)


def read_entries(db: sa.Connection, table: str, start: int) -> list[Row]:
    rows = db.execute(_READ_ENTRIES, {"table": table, "start": start}).all()
    return [(position, text) for position, text in rows]


class _Waiting(NamedTuple):
    writes: Sequence[Write]
    stored: asyncio.Future[None]


class Store:
    def __init__(self, engine: sa.Engine, max_tables: int) -> None:
        self.engine, self._max_tables = engine, max_tables
        self._files = Files(engine) if file_of(engine.url) else None
        self.is_shared = self._files is None
        self._errors = sa.exc.SQLAlchemyError, engine.dialect.loaded_dbapi.Error, OSError
        # SQLite takes one writer at a time, and a queue is fairer than its lock.
        self._free_writers = 4 if self.is_shared else 1
        self._readers, self._writers = Pool("read", 4), Pool("write", self._free_writers)
        self._waiting: list[_Waiting] = []
        self._own = threading.local()
        self._silent_until = 0.0
        self._reported: tuple[str, float] = "", 0

    async def close(self) -> None:
        def close() -> None:
            if self._files:
                self._files.close()
            if db := getattr(self._own, "db", None):
                db.close()
            self.engine.dispose()

        with suppress(Refusal):
            await self._wait_for(partial(self._writers.run, close))

    async def append(self, *writes: Write) -> None:
        """All of them, or none. Changes that come during a commit share the next one."""

        def begin() -> asyncio.Future[None]:
            self._waiting.append(_Waiting(writes, asyncio.get_running_loop().create_future()))
            stored = self._waiting[-1].stored
            self._write_waiting()
            return stored

        await self._wait_for(begin)

    def _write_waiting(self) -> None:
        self._waiting = [change for change in self._waiting if not change.stored.done()]
        if not (self._waiting and self._free_writers):
            return
        batch, self._waiting = self._waiting, []
        self._free_writers -= 1

        def finish(job: asyncio.Future[list[Exception | None]]) -> None:
            self._free_writers += 1
            for change, outcome in zip(batch, job.result(), strict=True):
                settle(change.stored, outcome)
            self._write_waiting()

        changes = [change.writes for change in batch]
        self._writers.run(partial(self._commit, changes)).add_done_callback(finish)

    def _commit(self, changes: Sequence[Sequence[Write]]) -> list[Exception | None]:
        # In one order, so that two processes cannot each wait for the other's rows.
        writes = sorted((write for change in changes for write in change), key=lambda w: w.table)
        try:
            self._write(writes)
        except Exception as error:
            if len(changes) > 1 and not isinstance(error, self._errors):  # it is one change's fault
                return [self._commit([change])[0] for change in changes]
            return [error] * len(changes)
        return [None] * len(changes)

    def _write(self, writes: Sequence[Write]) -> None:
        self._check_files()
        # The thread keeps its connection: the pool's bookkeeping costs more than the write.
        db = self._own.db = getattr(self._own, "db", None) or self.engine.raw_connection()
        try:
            cursor = Cursor(db.cursor(), self.engine.dialect)
            for write in writes:
                if write.was is None and cursor.has_tables(self._max_tables):
                    raise Refusal(503, "too_many_tables", n=self._max_tables)
                cursor.run(statements_of(write, self.is_shared))
            db.commit()
        except Exception:
            self._own.db = None
            db.close()  # the pool rolls it back, and drops it if that fails
            raise

    async def ask(
        self, query: Callable[Concatenate[sa.Connection, P], T], *args: P.args, **more: P.kwargs
    ) -> T:
        return await self._run(self._readers, lambda db: query(db, *args, **more))

    async def do(
        self, change: Callable[Concatenate[sa.Connection, P], T], *args: P.args, **more: P.kwargs
    ) -> T:
        """All of it or nothing, and while no process makes another such change."""

        def work() -> T:
            self._check_files()
            with in_turn(self.engine) as db:
                return change(db, *args, **more)

        try:
            return await self._wait_for(partial(self._writers.run, work))
        except Conflict:
            raise Refusal(503, "busy") from None

    async def read(self, table: str, start: int) -> list[Row]:
        return await self.ask(read_entries, table, start)

    async def overdue(self, before: float, but: Collection[str]) -> Sequence[str]:
        query = sa.select(tables.c.id).where(tables.c.due <= before, tables.c.id.not_in(list(but)))
        query = query.order_by(tables.c.due).limit(500)
        return await self._run(self._readers, lambda db: db.scalars(query).all())

    async def read_uptimes(self) -> list[tuple[float, float]]:
        query = sa.select(uptimes).order_by(uptimes.c.began)
        return await self._run(self._readers, lambda db: [*db.execute(query).tuples()])

    async def note_uptime(self, began: float, until: float) -> None:
        """An idle server writes nothing, since no clock is running."""

        def note(db: sa.Connection) -> None:
            extend = uptimes.update().where(uptimes.c.began == began).values(lasted_until=until)
            if not db.execute(extend).rowcount:
                db.execute(uptimes.insert().values(began=began, lasted_until=until))

        any_due = sa.select(tables.c.id).where(tables.c.due.is_not(None)).limit(1)
        if await self._run(self._readers, lambda db: db.scalar(any_due)):
            await self._run(self._writers, note)

    async def tell_others(self, news: Mapping[str, object]) -> None:
        await self._run(self._writers, lambda db: db.execute(NOTIFY, {"news": json.dumps(news)}))

    async def read_review(self, table: str, seat: int) -> str | None:
        query = sa.select(reviews.c.data).where(reviews.c.table_id == table, reviews.c.seat == seat)
        review: str | None = await self._run(self._readers, lambda db: db.scalar(query))
        return review

    async def save_review(self, table: str, seat: int, row: Mapping[str, object]) -> None:
        earlier = reviews.update().where(reviews.c.table_id == table, reviews.c.seat == seat)

        def save(db: sa.Connection) -> None:
            if not db.execute(earlier.values(row)).rowcount:
                db.execute(reviews.insert().values(table_id=table, seat=seat, **row))

        with suppress(Conflict):
            await self._run(self._writers, save)

    async def _run(self, threads: Pool, work: Callable[[sa.Connection], T]) -> T:
        return await self._wait_for(partial(threads.run, partial(self._transact, work)))

    def _transact(self, work: Callable[[sa.Connection], T]) -> T:
        self._check_files()
        with self.engine.begin() as db:
            return work(db)

    def _check_files(self) -> None:
        if self._files:
            self._files.check()

    async def _wait_for(self, begin: Callable[[], asyncio.Future[T]]) -> T:
        # After a timeout, those who queued behind it are not each made to wait as long again.
        if time.monotonic() < self._silent_until:
            raise Refusal(503, "storage")
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await begin()
        except TimeoutError:
            self._silent_until = time.monotonic() + 1
            self._report(f"it gave no answer in {PATIENCE_SECONDS} seconds")
            raise Refusal(503, "storage_silent") from None
        except sa.exc.IntegrityError:
            raise Conflict from None
        except self._errors as error:
            self._report(cause_of(error))
            raise Refusal(503, "storage") from None

    def _report(self, cause: str) -> None:
        """A fault that lasts is logged once a minute."""
        if cause != self._reported[0] or time.monotonic() > self._reported[1] + 60:
            self._reported = cause, time.monotonic()
            log.error("The database failed: %s", cause)
