"""Running a simulation in batches."""

import itertools
import logging
import secrets
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import cast

from bricabrac.engine.match import name_players
from bricabrac.errors import BricabracError, quote
from bricabrac.formats.edition import EditionSource
from bricabrac.games.registry import find_game
from bricabrac.lab.batch import Batch, Job, Sums, play_batch
from bricabrac.lab.entrants import BrokenGame, Entrant, enter
from bricabrac.lab.exports import Exports, Place
from bricabrac.lab.results import Results
from bricabrac.lab.workers import WORKER_DIED, Pending, Submit, open_workers

BATCH_SECONDS = 0.5
LARGEST_BATCH = 1024


def simulate(
    game: str,
    bots: Sequence[str],
    games: int,
    edition: EditionSource | Sequence[EditionSource] = "standard",
    seed: int | None = None,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    measures: bool = True,
    csv: Place = None,
    records: Place = None,
    progress: Callable[[int, int], None] | None = None,
) -> Results:
    """Play each deal with the bots in every rotation of seats, in one edition or a list of two.

    One seed gives one result, however the work is shared out. Ctrl-C gives what has finished.
    """
    book = find_game(game)
    several = isinstance(edition, Sequence) and not isinstance(edition, str)
    sources = cast(Sequence[EditionSource], edition if several else [edition])
    editions = tuple(map(book.edition.load, sources))
    if len(editions) not in (1, 2):
        raise BricabracError(f"give one edition, or two to compare, not {len(editions)}")
    seed = secrets.randbelow(10**9) if seed is None else seed
    _check("games", games, 1, 10**10)
    _check("seed", seed, -(2**63), 2**63 - 1)
    _check("workers", 1 if workers is None else workers, 1, 1024)
    entrants = enter(bots, book)
    for rules in editions:
        name_players(book, rules, len(entrants))
    job = Job(book, editions, entrants, seed, measures, bool(csv or records), bool(records))
    deals, sums, interrupted = -(-games // len(entrants)), Sums(), False
    with ExitStack() as stack:
        exports = Exports(job, csv, records, stack)
        submit, width = stack.enter_context(open_workers(job, workers, scheduler))
        if job.is_compiled and not scheduler:  # so that compiling does not count as playing
            hasty = [Entrant("", replace(e.level, simulations=1)) for e in entrants if e.level]
            play_batch(replace(job, entrants=tuple(hasty)), range(1))
        start = time.perf_counter()
        try:
            for batch in _batches(submit, deals, width):
                exports.write(batch)
                sums = sums + batch.sums
                if progress:
                    progress(sums.deals * len(entrants), deals * len(entrants))
        except KeyboardInterrupt:
            interrupted = True
        except CancelledError:
            logging.getLogger("bricabrac").warning("The Dask scheduler was lost.")
            interrupted = True
        except BrokenGame as fault:
            raise BricabracError(f"{fault.args[0]}\n{_keep(fault.args[1])}") from None
        except BrokenExecutor:
            raise BricabracError(WORKER_DIED) from None
        return Results(job, sums, time.perf_counter() - start, interrupted)


def _check(name: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise BricabracError(
            f"{name} must be a whole number from {low} to {high}, not {quote(value)}"
        )


def _batches(submit: Submit, deals: int, width: int) -> Iterator[Batch]:
    """In order, with a few in flight. They grow until each takes about `BATCH_SECONDS`."""
    flying: deque[Pending] = deque()
    sent = done = 0
    start, size = time.perf_counter(), 1
    while done < deals:
        while sent < deals and len(flying) < 3 * width:
            flying.append(submit(range(sent, min(deals, sent + size))))
            sent += size
        batch: Batch = flying.popleft().result()
        done = batch.deals.stop
        pace = done / (time.perf_counter() - start) / width
        size = max(
            1, int(min(pace * BATCH_SECONDS, 4 * size, LARGEST_BATCH, (deals - done) / width))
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
