"""Runs slow jobs off the event loop, and tasks that no request waits for.

- Fair shares: each lane runs only a few jobs at once. Callers' IP addresses take turns. Within one
  address, the kinds of job, the tables and the seats take turns.
- Cancelling: a job that has not begun is dropped. A job that has begun runs to its end.
- Shutdown: tasks are cancelled, processes are ended, and threads are not waited for.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Coroutine
from contextvars import Context
from enum import Enum, auto
from functools import partial
from typing import TypeVar
from weakref import WeakSet

from bricabrac.errors import BricabracError
from bricabrac.server.fair_shares import Places, Share
from bricabrac.server.refusal import Refusal
from bricabrac.server.workers import Process, ProcessLost, Thread

T = TypeVar("T")
Worker = Thread | Process
READERS = 4
MOST_FOR_AN_ADDRESS = 200  # jobs under way that callers have asked for
log = logging.getLogger("bricabrac")


class Lane(Enum):
    """A kind of job, with its own threads or process. A job waits only for others in its lane.

    A job that runs in a process must return JSON.
    """

    READS = auto()  # database reads, and other short waits
    WRITES = auto()
    BOTS = auto()  # the bots' searches
    BACKGROUND = auto()  # the coach, and other long calls that release the GIL
    PYTHON = auto()  # a process, for Python code that would hold the GIL in a thread
    TRIALS = auto()  # another process, since a trial of an edition takes seconds


_ASKED_FOR = Lane.BACKGROUND, Lane.PYTHON, Lane.TRIALS


class Work:
    def __init__(self, thinkers: int, writers: int) -> None:
        lanes: dict[Lane, tuple[int, Callable[[], Worker]]] = {
            Lane.READS: (READERS, Thread),
            Lane.WRITES: (writers, Thread),
            Lane.BOTS: (thinkers, Thread),
            Lane.BACKGROUND: (thinkers, partial(Thread, gives_way=True)),
            Lane.PYTHON: (1, Process),
            Lane.TRIALS: (1, Process),
        }
        self._lanes = {lane: (Places(size), make) for lane, (size, make) in lanes.items()}
        self._idle: dict[Lane, list[Worker]] = {lane: [] for lane in Lane}
        self._workers: WeakSet[Worker] = WeakSet()
        self._tasks: set[asyncio.Task[object]] = set()
        self._under_way: Counter[Share] = Counter()  # by address

    async def run(self, lane: Lane, job: Callable[[], T], share: Share = ()) -> T:
        if not (share and lane in _ASKED_FOR):
            return await self._run(lane, job, share)
        if self._under_way[address := share[:1]] >= MOST_FOR_AN_ADDRESS:
            raise Refusal(429, "too_fast")
        self._under_way[address] += 1
        try:
            return await self._run(lane, job, share)
        finally:
            self._under_way -= Counter([address])

    def start(self, name: str, work: Coroutine[object, None, T]) -> asyncio.Task[T]:
        """Start a task on the event loop, outside any request. An unexpected error is logged."""
        task = asyncio.create_task(work, name=name, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._finish)
        return task

    def new_process(self) -> Process:
        """A process for jobs that must share one, or that must be stoppable while they run."""
        self._workers.add(process := Process())
        return process

    def cancel_tasks(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def close(self) -> None:
        self.cancel_tasks()
        await asyncio.gather(*(worker.end() for worker in self._workers))

    async def _run(self, lane: Lane, job: Callable[[], T], share: Share) -> T:
        (places, make), idle = self._lanes[lane], self._idle[lane]
        await places.take(share)
        self._workers.add(worker := idle.pop() if idle else make())

        def give_back(done: asyncio.Future[T]) -> None:
            if not done.cancelled():
                done.exception()  # else asyncio logs the error if the caller has stopped waiting
            idle.append(worker)
            places.give_back()

        if isinstance(worker, Thread):
            running = worker.run(job)
        else:
            running = self.start("A job", _in_process(worker, job))
        running.add_done_callback(give_back)
        return await asyncio.shield(running)

    def _finish(self, task: asyncio.Task[T]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        # These two are expected refusals.
        if error and not isinstance(error, Refusal | BricabracError):
            log.error("%s failed", task.get_name(), exc_info=error)


async def _in_process(process: Process, job: Callable[[], T]) -> T:
    try:
        return await process.run(job)
    except ProcessLost as lost:
        log.error("A background job failed: it %s", lost)
        raise Refusal(503, "busy") from None
