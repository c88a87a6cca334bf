"""Applies revocations in this process: it drops revoked tables, and rechecks players' sockets."""

import asyncio
from collections.abc import Awaitable, Collection
from contextlib import suppress
from typing import TypeVar

from bricabrac.server.clock import Clock
from bricabrac.server.jobs.moves import OwedMoves
from bricabrac.server.refusal import Refusal
from bricabrac.server.storage.revocations import revoked_since
from bricabrac.server.tables.hub import Hub

T = TypeVar("T")


class Revocations:
    def __init__(self, hub: Hub, moves: OwedMoves, clock: Clock) -> None:
        self._hub, self._moves, self._clock = hub, moves, clock
        self._heeded: Collection[str] = ()  # the ids of the rows that are applied already
        self._heeded_until, self._heeding = clock.now(), asyncio.Lock()

    async def heed(self) -> None:
        async with self._heeding:
            now = self._clock.now()
            rows = await self._hub.store.ask(revoked_since, self._heeded_until)
            subjects = {subject for id, subject in rows.items() if id not in self._heeded}
            self._heeded, self._heeded_until = rows, now
        if subjects:
            self._hub.revoke(subjects)
        for id in subjects:
            self._moves.forget(id)

    async def heed_after(self, change: Awaitable[T]) -> T:
        """Await a change that ends a right, and apply it to this process's sockets at once."""
        outcome = await change
        with suppress(Refusal):  # the chores try again
            await self.heed()
        return outcome
