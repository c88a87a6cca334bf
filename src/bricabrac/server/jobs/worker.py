"""A second process for long work in Python, which in a thread would keep the GIL from the loop."""

import logging
import os
import pickle
import subprocess
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from bricabrac.errors import BricabracError
from bricabrac.server.jobs.processes import command_for, options, take_streams
from bricabrac.server.pool import Pool, Share, give_way
from bricabrac.server.refusal import Refusal

T = TypeVar("T")
log = logging.getLogger("bricabrac")


class Worker:
    """It starts with the first job, starts again if it dies, and ends when its input does."""

    def __init__(self) -> None:
        self._pool = Pool("worker", 1)
        self._process: subprocess.Popen[bytes] | None = None

    async def run(self, job: Callable[[], T], share: Share) -> T:
        """The job and its result are pickled. It must be harmless to run twice."""
        return await self._pool.run(lambda: self._hand_over(job), share)

    def _hand_over(self, job: Callable[[], T]) -> T:
        for _ in range(2):  # it may have died long before this job
            process = self._process = self._process or subprocess.Popen(
                command_for(__name__), **options()
            )
            assert process.stdin
            assert process.stdout
            try:
                process.stdin.write(pickle.dumps(job))
                process.stdin.flush()
                outcome: T | Exception = pickle.load(process.stdout)
            except (EOFError, OSError, pickle.UnpicklingError):
                process.kill()
                self._process = None
                log.error("The worker process was lost, with status %d", process.wait())
                continue
            if isinstance(outcome, Exception):
                raise outcome
            return outcome
        raise Refusal(503, "busy")


def _work() -> None:
    give_way()
    requests, answers = take_streams()
    with suppress(EOFError, OSError, pickle.UnpicklingError):  # the server has gone
        while True:
            job = pickle.load(requests)
            try:
                outcome = job()
            except BricabracError as error:
                outcome = error
            except Exception:
                outcome = RuntimeError(f"in the worker process: {traceback.format_exc()}")
            answers.write(pickle.dumps(outcome))
            answers.flush()
    os._exit(0)  # Python would complain of an answer that it could not send


if __name__ == "__main__":
    _work()
