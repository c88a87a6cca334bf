"""Work that several requests wait for, and that is done only once."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

from bricabrac.server.work import Work

T = TypeVar("T")


class Once(Generic[T]):
    """Requests with the same key share one piece of work. It goes on if a request is cancelled."""

    def __init__(self, work: Work, name: str) -> None:
        self._work, self._name = work, name
        self.running: dict[Hashable, asyncio.Task[T]] = {}

    async def get(self, key: Hashable, begin: Callable[[], Awaitable[T]]) -> T:
        """Wait for the work with this key.

        `begin` starts it if it is not running, and may refuse.
        """
        if key not in self.running:
            self.running[key] = self._work.start(self._name, self._finish(key, begin()))
        return await asyncio.shield(self.running[key])

    async def _finish(self, key: Hashable, answer: Awaitable[T]) -> T:
        try:
            return await answer
        finally:
            del self.running[key]


class Answers(Once[bytes]):
    """A `Once` that also caches its latest answers, up to a total size in bytes."""

    def __init__(self, work: Work, name: str, size: int) -> None:
        super().__init__(work, name)
        self._room = size
        self._kept: OrderedDict[Hashable, bytes] = OrderedDict()

    async def get(self, key: Hashable, begin: Callable[[], Awaitable[bytes]]) -> bytes:
        if key not in self._kept:
            return await super().get(key, begin)
        self._kept.move_to_end(key)
        return self._kept[key]

    async def _finish(self, key: Hashable, answer: Awaitable[bytes]) -> bytes:
        self._kept[key] = data = await super()._finish(key, answer)
        self._room -= len(data)
        while self._room < 0:
            self._room += len(self._kept.popitem(last=False)[1])
        return data
