"""Turn clocks stand still while no process can take a move."""

import asyncio
from collections.abc import Callable, Iterable, Iterator

from bricabrac.server.clock import Clock
from bricabrac.server.storage.store import Store
from bricabrac.server.tables.table import Table

BEAT_SECONDS = 2  # how often a process notes that it is up
SILENCE_SECONDS = 2.5 * BEAT_SECONDS  # a process that is silent for longer counts as down
RETURN_SECONDS = 6  # extra time after a downtime, for the pages to reconnect

Stretch = tuple[float, float]


class TurnClocks:
    def __init__(self, store: Store, clock: Clock, on_return: Callable[[], None]) -> None:
        self._store, self._clock, self._on_return = store, clock, on_return
        self._began = self._last_beat = 0.0
        self._downtimes: list[Stretch] = []
        self._beating = asyncio.Lock()

    def deadline(self, table: Table) -> float | None:
        if (deadline := table.deadline) is None:
            return None
        counted = table.since
        for start, end in self._downtimes:
            if end > table.since and start < deadline:
                deadline += end + RETURN_SECONDS - max(start, counted)
                counted = end + RETURN_SECONDS
        return deadline

    async def beat(self) -> None:
        """Record that this process is up, and find out about any time in which no process was."""
        async with self._beating:
            now = self._clock.now()
            if now < self._last_beat + BEAT_SECONDS:
                return
            if now > self._last_beat + SILENCE_SECONDS:
                # Another process may be up, and its row a beat behind.
                slack = SILENCE_SECONDS if self._store.is_shared else 0
                uptimes = [*await self._store.read_uptimes(), (self._began, self._last_beat)]
                self._downtimes = [*_gaps(sorted([*uptimes, (now, now)]), slack)]
                self._began = self._last_beat = now
                self._on_return()
            await self._store.note_uptime(self._began, now)
            self._last_beat = now


def _gaps(uptimes: Iterable[Stretch], slack: float) -> Iterator[Stretch]:
    reached = 0.0
    for began, until in uptimes:
        if began > reached + slack:
            yield reached, began
        reached = max(reached, until)
