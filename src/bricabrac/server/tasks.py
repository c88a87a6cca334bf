"""Work on the event loop that no request waits for, or that several do."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from typing import Generic, TypeVar

from bricabrac.errors import BricabracError
from bricabrac.server.refusal import Refusal

T = TypeVar("T")
log = logging.getLogger("bricabrac")


class Tasks:
    """None of them fails unheard."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[object]] = set()

    def start(self, name: str, work: Coroutine[object, None, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work, name=name)
        self._running.add(task)
        task.add_done_callback(self._finish)
        return task

    def stop(self) -> None:
        for task in self._running:
            task.cancel()

    def _finish(self, task: asyncio.Task[T]) -> None:
        self._running.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, Refusal | BricabracError):  # those are answers
            log.error("%s failed", task.get_name(), exc_info=error)


class Once(Generic[T]):
    """Equal requests share one piece of work, which goes on if one of them leaves."""

    def __init__(self, tasks: Tasks, name: str) -> None:
        self._tasks, self._name = tasks, name
        self.running: dict[Hashable, asyncio.Task[T]] = {}

    async def get(self, key: Hashable, begin: Callable[[], Awaitable[T]]) -> T:
        """`begin` is called only for new work, and may refuse it."""
        if key not in self.running:
            self.running[key] = self._tasks.start(self._name, self._finish(key, begin()))
        return await asyncio.shield(self.running[key])

    async def _finish(self, key: Hashable, work: Awaitable[T]) -> T:
        try:
            return await work
        finally:
            del self.running[key]


class Answers(Once[bytes]):
    """The latest answers are kept as well, up to a size in bytes."""

    def __init__(self, tasks: Tasks, name: str, size: int) -> None:
        super().__init__(tasks, name)
        self._room = size
        self._kept: OrderedDict[Hashable, bytes] = OrderedDict()

    async def get(self, key: Hashable, begin: Callable[[], Awaitable[bytes]]) -> bytes:
        if key not in self._kept:
            return await super().get(key, begin)
        self._kept.move_to_end(key)
        return self._kept[key]

    async def _finish(self, key: Hashable, work: Awaitable[bytes]) -> bytes:
        self._kept[key] = answer = await super()._finish(key, work)
        self._room -= len(answer)
        while self._room < 0:
            self._room += len(self._kept.popitem(last=False)[1])
        return answer
