"""The server's time. It is passed in, so that a test can move time in place of waiting."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Protocol


class Alarm(Protocol):
    def cancel(self) -> object: ...


class Clock:
    def now(self) -> float:
        return time.time()

    def monotonic(self) -> float:
        """For spans of time, which a correction of the system's clock must not change."""
        return time.monotonic()

    def call_later(self, seconds: float, call: Callable[[], object]) -> Alarm:
        return asyncio.get_running_loop().call_later(seconds, call)

    async def pause(self, seconds: float) -> None:
        """A rest between two polls of the database. Nothing may depend on its length."""
        await asyncio.sleep(seconds)

    @asynccontextmanager
    async def timeout(self, seconds: float) -> AsyncIterator[None]:
        async with asyncio.timeout(None) as limit:
            alarm = self.call_later(seconds, lambda: limit.reschedule(0))
            try:
                yield
            finally:
                alarm.cancel()
