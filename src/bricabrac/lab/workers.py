"""Where batches are played: on threads, in processes, or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar

from bricabrac.errors import BricabracError, missing_extra

T = TypeVar("T", covariant=True)
CONNECT_SECONDS = 10
MOST_PROCESSES = 61 if sys.platform == "win32" else 1024  # Windows refuses a larger pool
WORKER_DIED = "a worker process died. A bot of your own may have ended it, or used up the memory."


class Pending(Protocol[T]):
    def result(self) -> T: ...


@contextmanager
def open_workers(
    play: Callable[[range], T], is_compiled: bool, workers: int | None, scheduler: str | None
) -> Iterator[tuple[Callable[[range], Pending[T]], int]]:
    """Yield a function that starts a batch, and the number of batches that can run at once."""
    if scheduler:
        with _connect(scheduler) as client:
            threads = workers or max(1, sum(client.nthreads().values()))
            from distributed import KilledWorker

            try:
                yield lambda seeds: client.submit(play, seeds, pure=False), threads
            except KilledWorker:
                raise BricabracError(WORKER_DIED) from None
        return
    count = (
        workers
        or (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count())
        or 1
    )
    pool: Executor = ThreadPoolExecutor(count)  # compiled code releases the GIL
    others = set(multiprocessing.active_children())
    if not is_compiled:  # also for one worker, since a user's bot may end its process
        count = min(count, MOST_PROCESSES)
        ignoring_ctrl_c = signal.signal, (signal.SIGINT, signal.SIG_IGN)
        pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), *ignoring_ctrl_c)
    try:
        yield lambda seeds: pool.submit(play, seeds), count
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for process in () if is_compiled else set(multiprocessing.active_children()) - others:
            process.terminate()


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise BricabracError(missing_extra("dask", "--scheduler")) from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BricabracError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        client.wait_for_workers(1, timeout=6 * CONNECT_SECONDS)
    except TimeoutError:
        client.close()
        raise BricabracError(f"the Dask scheduler at {address} has no workers") from None
    return client
