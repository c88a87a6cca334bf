"""A second process for long work in Python, which in a thread would keep the GIL from the loop."""

import logging
import multiprocessing
import signal
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TypeVar

from bricabrac.errors import BricabracError
from bricabrac.server.pool import Pool, Share, give_way
from bricabrac.server.refusal import Refusal

T = TypeVar("T")
log = logging.getLogger("bricabrac")


class Worker:
    """It starts with the first job, starts again if it dies, and ends with the server."""

    def __init__(self) -> None:
        self._pool = Pool("worker", 1)
        self._pipe: Connection | None = None

    async def run(self, job: Callable[[], T], share: Share) -> T:
        """The job and its result are pickled. It must be harmless to run twice."""
        return await self._pool.run(lambda: self._hand_over(job), share)

    def _hand_over(self, job: Callable[[], T]) -> T:
        for _ in range(2):  # it may have died long before this job
            try:
                self._pipe = self._pipe or _start()
                self._pipe.send(job)
                outcome: T | Exception = self._pipe.recv()
            except (EOFError, OSError) as error:
                self._pipe = None
                log.error("The worker process was lost: %r", error)
                continue
            if isinstance(outcome, Exception):
                raise outcome
            return outcome
        raise Refusal(503, "busy")


def _start() -> Connection:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    with theirs:
        context.Process(target=_work, args=[theirs], name="worker", daemon=True).start()
    return ours


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    give_way()
    with suppress(EOFError, OSError):  # the server has gone
        while True:
            job = pipe.recv()
            try:
                outcome = job()
            except BricabracError as error:
                outcome = error
            except Exception:
                outcome = RuntimeError(f"in the worker process: {traceback.format_exc()}")
            pipe.send(outcome)
