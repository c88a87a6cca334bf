"""A bounded pool for searches, in which live games go ahead of reviews."""

import asyncio
import itertools
import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import PriorityQueue
from typing import Any, TypeVar

T = TypeVar("T")
LIVE, BACKGROUND = 0, 1


class SearchPool:
    def __init__(self, count: int) -> None:
        self._jobs: PriorityQueue[tuple[int, int, Callable[[], Any], Future[Any]]] = PriorityQueue()
        self._tickets = itertools.count()
        # Daemons, since a search holds nothing that a shutdown should wait for.
        for _ in range(count):
            threading.Thread(target=self._work, name="think", daemon=True).start()

    async def run(self, priority: int, job: Callable[[], T], deadline: float | None = None) -> T:
        """Raises `TimeoutError` at the deadline. A job that has not begun by then never does."""
        future: Future[T] = Future()
        self._jobs.put((priority, next(self._tickets), job, future))
        return await asyncio.wait_for(asyncio.wrap_future(future), deadline)

    def _work(self) -> None:
        while True:
            _, _, job, future = self._jobs.get()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except Exception as error:
                    future.set_exception(error)
