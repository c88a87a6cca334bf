"""Threads for work that would hold up the event loop, shared fairly between callers."""

import asyncio
import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Hashable
from contextlib import suppress
from queue import SimpleQueue
from typing import Generic, TypeVar

T = TypeVar("T")
# Who work is for, from the widest group down, such as an address, a table and a seat.
Share = tuple[Hashable, ...]
NICENESS = 5


class FairQueue(Generic[T]):
    """Groups take turns, and within a group its subgroups do."""

    def __init__(self) -> None:
        self._items: deque[T] = deque()
        self._groups: dict[Hashable, FairQueue[T]] = {}

    def __bool__(self) -> bool:
        return bool(self._items or self._groups)

    def put(self, share: Share, item: T) -> None:
        if share:
            self._groups.setdefault(share[0], FairQueue()).put(share[1:], item)
        else:
            self._items.append(item)

    def take(self) -> T:
        if self._items:
            return self._items.popleft()
        group = self._groups.pop(key := next(iter(self._groups)))
        item = group.take()
        if group:
            self._groups[key] = group
        return item


def give_way() -> None:
    """Let the system prefer other threads to this one. Only Linux tells threads apart."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(NICENESS)


class Pool:
    def __init__(self, name: str, size: int, gives_way: bool = False) -> None:
        self._jobs: FairQueue[Callable[[], None]] = FairQueue()
        self._lock = threading.Lock()
        self._tickets: SimpleQueue[None] = SimpleQueue()  # one for each job
        # Daemons, since a shutdown must not wait for a search, or for a database that hangs.
        for _ in range(size):
            threading.Thread(target=self._work, args=[gives_way], name=name, daemon=True).start()

    def run(self, job: Callable[[], T], share: Share = ()) -> asyncio.Future[T]:
        """A job whose future is cancelled before it begins never does."""
        loop = asyncio.get_running_loop()
        future: asyncio.Future[T] = loop.create_future()

        def work() -> None:
            if future.cancelled():
                return
            outcome: T | Exception
            try:
                outcome = job()
            except Exception as error:
                outcome = error
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(settle, future, outcome)

        with self._lock:
            self._jobs.put(share, work)
        self._tickets.put(None)
        return future

    def _work(self, gives_way: bool) -> None:
        if gives_way:
            give_way()
        while True:
            self._tickets.get()
            with self._lock:
                work = self._jobs.take()
            work()


def settle(future: asyncio.Future[T], outcome: T | Exception) -> None:
    if future.done():
        return
    if isinstance(outcome, Exception):
        future.set_exception(outcome)
    else:
        future.set_result(outcome)
