"""Reading and writing, off the event loop, and never for longer than a caller would wait."""

import asyncio
import json
import logging
import threading
import time
from collections import deque
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

import sqlalchemy as sa

from bricabrac.server.once import Once
from bricabrac.server.refusal import Refusal
from bricabrac.server.storage import receipts
from bricabrac.server.storage.database import cause_of, file_of, in_turn, now
from bricabrac.server.storage.news import NOTIFY
from bricabrac.server.storage.schema import entries, probes, reviews, tables, uptimes
from bricabrac.server.storage.sqlite import Files
from bricabrac.server.storage.writes import Conflict, Cursor, Row, Write, statements_of
from bricabrac.server.work import Lane, Work
from bricabrac.server.workers import settle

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
    def __init__(self, engine: sa.Engine, work: Work, max_tables: int) -> None:
        self.engine, self._work, self._max_tables = engine, work, max_tables
        self._files = Files(engine) if file_of(engine.url) else None
        self.is_shared = self._files is None
        self._errors = sa.exc.SQLAlchemyError, engine.dialect.loaded_dbapi.Error, OSError
        self._waiting: deque[_Waiting] = deque()
        # Whether a commit is queued that will take all waiting writes.
        self._commit_is_coming = False
        self._own = threading.local()
        self._silent_until = self._quiet_until = 0.0
        self._log_may_hold_deleted = True
        self._probing: Once[object] = Once(work, "A health check")

    async def close(self) -> None:
        def close() -> None:
            if self._files:
                self._files.close()
            if db := getattr(self._own, "db", None):
                db.invalidate()
            self.engine.dispose()

        with suppress(Refusal):
            await self._wait_for(partial(self._work.run, Lane.WRITES, close))

    async def append(self, *writes: Write) -> None:
        """Store all the writes, or none.

        Writes that arrive during a commit share the next commit.
        """

        def begin() -> asyncio.Future[None]:
            stored = asyncio.get_running_loop().create_future()
            self._waiting.append(_Waiting([first, *others], stored))
            if not self._commit_is_coming:
                self._commit_is_coming = True
                self._work.start("A commit", self._commit_soon())
            return stored

        with receipts.storing() as receipt:
            first, others = writes[0]._replace(also=[*writes[0].also, *receipt]), writes[1:]
            await self._wait_for(begin)

    async def _commit_soon(self) -> None:
        for change, outcome in await self._work.run(Lane.WRITES, self._commit_waiting):
            settle(change.stored, outcome)

    def _commit_waiting(self) -> list[tuple[_Waiting, Exception | None]]:
        self._commit_is_coming, batch = False, []
        with suppress(IndexError):  # another writer may be emptying it too
            while True:
                if not (change := self._waiting.popleft()).stored.cancelled():
                    batch.append(change)
        outcomes = self._commit([change.writes for change in batch]) if batch else []
        return [*zip(batch, outcomes, strict=True)]

    def _commit(self, changes: Sequence[Sequence[Write]]) -> list[Exception | None]:
        # In one order, so that two processes cannot each wait for the other's rows.
        writes = sorted((write for change in changes for write in change), key=lambda w: w.table)
        try:
            self._write(writes)
        except Exception as error:
            # One change is at fault, so commit each by itself.
            if len(changes) > 1 and not isinstance(error, self._errors):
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
        except Exception as error:
            self._own.db = None
            # The pool would log a traceback for a connection that it cannot roll back.
            db.invalidate() if isinstance(error, self._errors) else db.close()
            raise

    async def ask(
        self, query: Callable[Concatenate[sa.Connection, P], T], *args: P.args, **more: P.kwargs
    ) -> T:
        return await self._run(Lane.READS, lambda db: query(db, *args, **more))

    async def do(
        self, change: Callable[Concatenate[sa.Connection, P], T], *args: P.args, **more: P.kwargs
    ) -> T:
        """Run a change in one transaction, while no process runs another `do`."""

        def work() -> T:
            self._check_files()
            self._log_may_hold_deleted = True
            with in_turn(self.engine) as db:
                for statement, values in receipt:
                    db.execute(statement, values)
                return change(db, *args, **more)

        try:
            with receipts.storing() as receipt:
                return await self._wait_for(partial(self._work.run, Lane.WRITES, work))
        except Conflict:
            raise Refusal(503, "busy") from None

    async def forget_deleted(self) -> None:
        """Empty SQLite's log after a change that may have deleted or replaced somebody's words."""

        def empty(files: Files) -> None:
            self._log_may_hold_deleted = not files.empty_log()

        if self._files and self._log_may_hold_deleted:
            await self._wait_for(partial(self._work.run, Lane.WRITES, partial(empty, self._files)))

    async def check_health(self) -> None:
        """Refuses unless a write succeeds now."""

        def write(db: sa.Connection) -> None:
            db.execute(probes.update().values(at=now(db)))

        await self._probing.get(None, partial(self._run, Lane.WRITES, write))

    async def read(self, table: str, start: int) -> list[Row]:
        return await self.ask(read_entries, table, start)

    async def overdue(self, before: float, but: Collection[str]) -> Sequence[str]:
        query = sa.select(tables.c.id).where(tables.c.due <= before, tables.c.id.not_in(list(but)))
        query = query.order_by(tables.c.due).limit(500)
        return await self._run(Lane.READS, lambda db: db.scalars(query).all())

    async def read_uptimes(self) -> list[tuple[float, float]]:
        query = sa.select(uptimes).order_by(uptimes.c.began)
        return await self._run(Lane.READS, lambda db: [(a, b) for a, b in db.execute(query)])

    async def note_uptime(self, began: float, until: float) -> None:
        """Record that this process has been up. Nothing is written while no move is owed."""

        def note(db: sa.Connection) -> None:
            extend = uptimes.update().where(uptimes.c.began == began).values(lasted_until=until)
            if not db.execute(extend).rowcount:
                db.execute(uptimes.insert().values(began=began, lasted_until=until))

        any_due = sa.select(tables.c.id).where(tables.c.due.is_not(None)).limit(1)
        if await self._run(Lane.READS, lambda db: db.scalar(any_due)):
            await self._run(Lane.WRITES, note)

    async def tell_others(self, news: Mapping[str, object]) -> None:
        await self._run(Lane.WRITES, lambda db: db.execute(NOTIFY, {"news": json.dumps(news)}))

    async def read_review(self, table: str, seat: int) -> str | None:
        query = sa.select(reviews.c.data).where(reviews.c.table_id == table, reviews.c.seat == seat)
        review: str | None = await self._run(Lane.READS, lambda db: db.scalar(query))
        return review

    async def save_review(self, table: str, seat: int, row: Mapping[str, object]) -> None:
        earlier = reviews.update().where(reviews.c.table_id == table, reviews.c.seat == seat)

        def save(db: sa.Connection) -> None:
            if not db.execute(earlier.values(row)).rowcount:
                db.execute(reviews.insert().values(table_id=table, seat=seat, **row))

        with suppress(Conflict):
            await self._run(Lane.WRITES, save)

    async def _run(self, lane: Lane, work: Callable[[sa.Connection], T]) -> T:
        begin = partial(self._work.run, lane, partial(self._transact, work))
        return await self._wait_for(begin, is_read=lane is Lane.READS)

    def _transact(self, work: Callable[[sa.Connection], T]) -> T:
        self._check_files()
        with self.engine.begin() as db:
            return work(db)

    def _check_files(self) -> None:
        if self._files:
            self._files.check()

    async def _wait_for(self, begin: Callable[[], Awaitable[T]], is_read: bool = False) -> T:
        # After a write has timed out, refuse at once for a second, so that the requests behind it
        # do not each wait as long. A read that times out may just be large, and fails alone.
        if time.monotonic() < self._silent_until:
            raise Refusal(503, "storage")
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await begin()
        except TimeoutError:
            if not is_read:
                self._silent_until = time.monotonic() + 1
            self.report(f"it gave no answer in {PATIENCE_SECONDS} seconds")
            raise Refusal(503, "storage_silent") from None
        except sa.exc.IntegrityError:
            raise Conflict from None
        except self._errors as error:
            self.report(cause_of(error))
            raise Refusal(503, "storage") from None

    def report(self, cause: str) -> None:
        """One outage fails many requests in many ways, so the log gets a line a minute at most."""
        if time.monotonic() > self._quiet_until:
            self._quiet_until = time.monotonic() + 60
            log.error("The database failed: %s", cause)
