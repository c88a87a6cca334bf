"""Playing numbered seeds in batches, until all are done or the run is interrupted."""

import itertools
import logging
import secrets
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from bricabrac.errors import BricabracError, quote
from bricabrac.lab.entrants import BrokenGame
from bricabrac.lab.workers import WORKER_DIED, Pending, open_workers

T = TypeVar("T")
Progress = Callable[[int, int], None]  # called with the games done and the games in all
BATCH_SECONDS = 0.5
LARGEST_BATCH = 1024


def check_count(name: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise BricabracError(
            f"{name} must be a whole number from {low} to {high}, not {quote(value)}"
        )


def choose_seed(seed: int | None) -> int:
    seed = secrets.randbelow(10**9) if seed is None else seed
    check_count("seed", seed, -(2**63), 2**63 - 1)
    return seed


class Run:
    def __init__(self, workers: int | None, scheduler: str | None) -> None:
        check_count("workers", 1 if workers is None else workers, 1, 1024)
        self._workers, self._scheduler = workers, scheduler
        self.seconds, self.interrupted = 0.0, False

    @contextmanager
    def batches(
        self, play: Callable[[range], T], count: int, is_compiled: bool
    ) -> Iterator[Iterator[T]]:
        """Call `play` on batches of the numbers below `count`, and yield its results in order.

        Ctrl-C ends the `with` block quietly, and sets `interrupted`.
        """
        with open_workers(play, is_compiled, self._workers, self._scheduler) as (submit, width):
            start = time.perf_counter()
            try:
                yield _in_order(submit, count, width)
            except KeyboardInterrupt:
                self.interrupted = True
            except CancelledError:
                logging.getLogger("bricabrac").warning("The Dask scheduler was lost.")
                self.interrupted = True
            except BrokenGame as failure:
                raise BricabracError(f"{failure.args[0]}\n{_keep(failure.args[1])}") from None
            except BrokenExecutor:
                raise BricabracError(WORKER_DIED) from None
            self.seconds = time.perf_counter() - start


def _in_order(submit: Callable[[range], Pending[T]], count: int, width: int) -> Iterator[T]:
    """Keep a few batches running for each worker. They grow until each takes `BATCH_SECONDS`."""
    flying: deque[tuple[int, Pending[T]]] = deque()
    sent = done = 0
    start, size = time.perf_counter(), 1
    while done < count:
        while sent < count and len(flying) < 3 * width:
            numbers = range(sent, sent := min(count, sent + size))
            flying.append((sent, submit(numbers)))
        done, pending = flying.popleft()
        batch = pending.result()
        pace = done / (time.perf_counter() - start) / width
        size = max(
            1, int(min(pace * BATCH_SECONDS, 4 * size, LARGEST_BATCH, (count - done) / width))
        )
        yield batch


def _keep(record: str) -> str:
    for number in itertools.count(1):
        try:
            with Path(f"bot-fault-{number}.json").open("x", encoding="utf-8") as file:
                file.write(record)
            return f"The record up to that move is in {file.name}"
        except FileExistsError:
            continue
        except OSError:
            break
    return f"The record up to that move:\n{record}"
