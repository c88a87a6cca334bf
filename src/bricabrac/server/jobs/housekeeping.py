"""What a server tidies up now and then: old receipts, idle players, and SQLite's backups."""

import asyncio
import logging
import math
from functools import partial
from pathlib import Path

import sqlalchemy as sa

from bricabrac.errors import BricabracError
from bricabrac.server.clock import Clock
from bricabrac.server.players import leaving
from bricabrac.server.storage import backups, receipts
from bricabrac.server.storage.database import file_of
from bricabrac.server.storage.schema import tables
from bricabrac.server.storage.store import Store
from bricabrac.server.work import Lane, Work

PAUSE_SECONDS, DAY = 3600, 24 * 3600
log = logging.getLogger("bricabrac")


class Housekeeping:
    def __init__(self, store: Store, work: Work, clock: Clock) -> None:
        self._store, self._work, self._clock = store, work, clock
        self._due, self._busy = -math.inf, asyncio.Lock()

    async def attend(self) -> None:
        async with self._busy:
            if self._clock.monotonic() >= self._due:
                self._due = self._clock.monotonic() + PAUSE_SECONDS
                await self._tidy()

    async def _tidy(self) -> None:
        file, has_tables = file_of(self._store.engine.url), await self._store.ask(_has_tables)
        if file and has_tables:
            await self._work.run(Lane.READS, partial(_back_up_daily, file, self._clock.now()))
        await self._store.do(receipts.drop_old)
        await self._store.do(leaving.prune_idle)


def _has_tables(db: sa.Connection) -> bool:
    """A new server's first backup should not be an empty one."""
    return db.scalar(sa.select(tables.c.id).limit(1)) is not None


def _back_up_daily(file: Path, now: float) -> None:
    try:
        if abs(now - (backups.last_made(file) or 0)) >= DAY:
            backups.add_backup(file, now)
    except (BricabracError, OSError) as error:
        log.error("The daily backup failed, and is tried again in an hour: %s", error)
