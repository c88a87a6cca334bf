"""What the long-running commands share: their options, a progress bar, and Ctrl-C."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, NoReturn

import typer

INTERRUPTED = 130
NO_INTERVAL = "too few games"
Workers = Annotated[int | None, typer.Option(help="How many cores to use. Default: all.")]
Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Run on the Dask cluster that has this scheduler."),
]


@contextmanager
def progress_bar(doing: str = "Playing") -> Iterator[Callable[[int, int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(doing)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def leave_interrupted() -> NoReturn:
    sys.stdout.flush()
    os._exit(INTERRUPTED)  # Python would wait for threads that are in the middle of a game
