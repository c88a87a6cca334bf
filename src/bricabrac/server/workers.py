"""Threads and processes that do one job at a time. `work.py` shares them out.

A process is sent its job as a pickle, and answers with a line of JSON. So the server unpickles
nothing, not even from a process that has run a user's bot.
"""

import asyncio
import json
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, BinaryIO, TypeVar, cast

from bricabrac.errors import BricabracError

T = TypeVar("T")
NICENESS = 5
LONGEST_ANSWER = 32 * 1024 * 1024


def settle(future: asyncio.Future[T], outcome: T | Exception) -> None:
    if future.done():
        return
    if isinstance(outcome, Exception):
        future.set_exception(outcome)
    else:
        future.set_result(outcome)


def _give_way() -> None:
    """Lower this thread's priority. Only Linux can do that for a single thread."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(NICENESS)


class Thread:
    """A daemon thread, since a shutdown must not wait for a search or for a database that hangs."""

    def __init__(self, gives_way: bool = False) -> None:
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        threading.Thread(target=self._work, args=[gives_way], name="work", daemon=True).start()

    def run(self, job: Callable[[], T]) -> asyncio.Future[T]:
        loop = asyncio.get_running_loop()
        future: asyncio.Future[T] = loop.create_future()

        def work() -> None:
            outcome: T | Exception
            try:
                outcome = job()
            except Exception as error:
                outcome = error
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(settle, future, outcome)

        self._jobs.put(work)
        return future

    async def end(self) -> None:
        self._jobs.put(None)

    def _work(self, gives_way: bool) -> None:
        if gives_way:
            _give_way()
        for work in iter(self._jobs.get, None):
            work()


class ProcessLost(Exception):
    """A job's process has failed.

    The message lacks a subject, so that it can follow the name of a job or a bot, as in "ended its
    process with status 7".
    """


class Process:
    """A child process that starts with its first job, and restarts if it has ended.

    It ends when the server does.
    """

    def __init__(self) -> None:
        self._child: asyncio.subprocess.Process | None = None
        self._turn = asyncio.Lock()

    async def run(self, job: Callable[[], T]) -> T:
        """Run a job whose result is JSON. Cancelling a job that has begun ends the process."""
        async with self._turn:
            try:
                answer = await self._ask(pickle.dumps(job))
            except BaseException:
                await self.end()
                raise
        match answer:
            case {"result": result}:
                return cast(T, result)
            case {"refused": str(message), "problems": list(problems)}:
                error = BricabracError(message)
                error.problems = problems
                raise error
        raise ProcessLost("garbled the answer of its process")

    async def end(self) -> None:
        """Kill the process, and every process that its jobs have started."""
        child, self._child = self._child, None
        if child:
            with suppress(OSError):
                os.killpg(child.pid, signal.SIGKILL) if hasattr(os, "killpg") else child.kill()
            with suppress(TimeoutError):
                await asyncio.wait_for(child.wait(), 1)

    async def _ask(self, job: bytes) -> object:
        if self._child is None or self._child.returncode is not None:
            await self.end()
            self._child = await _start_child()
        child = self._child
        assert child.stdin
        assert child.stdout
        with suppress(OSError, RuntimeError):  # if the child has ended, the read below finds out
            child.stdin.write(pickle.dumps(job))
        try:
            if line := await child.stdout.readline():
                return json.loads(line)
        except (ValueError, RecursionError):
            raise ProcessLost("garbled the answer of its process") from None
        raise ProcessLost(f"ended its process with status {await child.wait()}")


async def _start_child() -> asyncio.subprocess.Process:
    """The child gets a process group of its own, so that the server's Ctrl-C does not reach it."""
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    env.pop("BRICABRAC_DATABASE", None)
    group: dict[str, Any] = {"start_new_session": True}
    if sys.platform == "win32":
        group = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    try:
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", __name__),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=env,
            limit=LONGEST_ANSWER,
            **group,
        )
    except OSError as error:
        raise ProcessLost(f"cannot be started: {error.strerror}") from None


# The child's side.


def _read_jobs(stream: BinaryIO, jobs: SimpleQueue[bytes]) -> None:
    """Runs in a thread of its own, so that the child ends with the server even if a job hangs."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            jobs.put(pickle.load(stream))
    if hasattr(os, "killpg"):
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(0)


def _answer(job: bytes) -> dict[str, object]:
    """Run a job. Any error but a `BricabracError` ends the process, and logs its traceback."""
    try:
        return {"result": pickle.loads(job)()}
    except BricabracError as error:
        return {"refused": str(error), "problems": [*error.problems]}


def _serve() -> None:
    _give_way()
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # A job that prints then writes to the server's log, and one that reads gets nothing.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    jobs: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_read_jobs, args=[requests, jobs], daemon=True).start()
    try:
        while True:
            answer = _answer(jobs.get())
            answers.write(json.dumps(answer).encode() + b"\n")
            answers.flush()
    except BrokenPipeError:
        pass  # the server has gone
    except BaseException:
        traceback.print_exc()
    os._exit(1)  # Python would wait for the reading thread's stream


if __name__ == "__main__":
    _serve()
