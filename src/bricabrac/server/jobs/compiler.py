"""Gets the compiled code into this process, a stage at a time.

Numba compiles one thing at a time in a process. So each game's code is compiled by a process of its
own, and comes here through the cache.
"""

import asyncio
import gc
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bricabrac.engine.contract import Rulebook
from bricabrac.errors import BricabracError
from bricabrac.games.registry import GAMES
from bricabrac.jit.cache import before_compiling, cache_folder
from bricabrac.server.jobs.warm_up import Stage, stages_of, warm_up
from bricabrac.server.refusal import Refusal
from bricabrac.server.work import Lane, Work
from bricabrac.server.workers import Process, ProcessLost

GAINS: dict[Stage, str] = {
    "play": "can be played",
    "hard": "has its hard bot",
    "expert": "has its expert bot",
    "coach": "has hints and reviews",
}
log = logging.getLogger("bricabrac")


class _NotInCache(Exception):
    pass


def _load(book: Rulebook, stage: Stage) -> bool:
    """Load a stage from the cache, without compiling. Returns whether the cache had all of it."""

    def refuse() -> None:
        raise _NotInCache

    with suppress(_NotInCache), before_compiling(refuse):
        warm_up(book, stage)
        return True
    return False


def compile_stage(book: Rulebook, stage: Stage) -> None:
    with before_compiling(lambda: None):  # print no notice, since the server logs its own
        warm_up(book, stage)


class Compiler:
    def __init__(self, work: Work) -> None:
        self._work = work
        self._done = {
            (book, stage): asyncio.Event() for book in GAMES.values() for stage in stages_of(book)
        }
        self._wanted: list[tuple[Rulebook, Stage]] = [(book, "play") for book in GAMES.values()]
        self._compiling: dict[Rulebook, tuple[Stage, asyncio.Task[None]]] = {}
        self._playable = asyncio.Event()
        self.had_to_compile = False
        self.failure: str | None = None  # why the server cannot go on
        self.on_failure: Callable[[], None] = lambda: None

    @property
    def is_playable(self) -> bool:
        return self._playable.is_set()

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        return sum(done.is_set() for done in self._done.values()) / len(self._done)

    def let_in(self) -> None:
        """End the wait of the requests that need the rules."""
        self._playable.set()

    async def wait_until_playable(self) -> None:
        await self._playable.wait()
        if self.failure:
            raise Refusal(503, "stopping")

    async def wait_for(self, book: Rulebook, stage: Stage) -> None:
        """Wait until a stage is ready. It is compiled before stages that nobody waits for."""
        if (book, stage) not in self._wanted:
            self._wanted.append((book, stage))
        running, task = self._compiling.get(book, (stage, None))
        if task and (book, running) not in self._wanted and not self._done[book, stage].is_set():
            task.cancel()  # what it has compiled so far is in the cache
        await self._done[book, stage].wait()

    async def run(self) -> None:
        try:
            await asyncio.gather(*map(self._prepare, GAMES.values()))
        except Exception as error:
            log.exception("Compiling failed")
            cause = f"{type(error).__name__}: {error}".partition("\n")[0]
            self.failure = f"cannot compile the games into {cache_folder()}: {cause}"
            self._playable.set()
            self.on_failure()
        # Numba leaves a million objects, which the collector would walk again and again.
        gc.freeze()
        gc.set_threshold(20_000)

    async def _prepare(self, book: Rulebook) -> None:
        process = self._work.new_process()
        while stage := self._next_stage(book):
            if not await self._work.run(Lane.BACKGROUND, partial(_load, book, stage)):
                if not self.had_to_compile:
                    log.info(
                        "Compiling the games. This happens once, and the page works meanwhile."
                    )
                self.had_to_compile = True
                if stage != self._next_stage(book) or not await self._compile(book, stage, process):
                    continue
                # This loads the stage from the cache. If the child process failed, or could not
                # write the cache, this compiles the stage here.
                await self._work.run(Lane.BACKGROUND, partial(compile_stage, book, stage))
            self._finish(book, stage)
        await process.end()

    async def _compile(self, book: Rulebook, stage: Stage, process: Process) -> bool:
        """Compile a stage in the child process. Returns False if a more urgent stage cut in."""

        async def ask() -> None:
            with suppress(ProcessLost, BricabracError):
                await process.run(gc.disable)  # else it walks Numba's objects again and again
                await process.run(partial(compile_stage, book, stage))

        self._compiling[book] = stage, (task := self._work.start("Compiling", ask()))
        await asyncio.wait([task])
        return not task.cancelled()

    def _next_stage(self, book: Rulebook) -> Stage | None:
        order = [stage for game, stage in self._wanted if game is book] + stages_of(book)
        return next((stage for stage in order if not self._done[book, stage].is_set()), None)

    def _finish(self, book: Rulebook, stage: Stage) -> None:
        self._done[book, stage].set()
        if self.had_to_compile:
            log.info("Compiled %.0f%%: %s %s", 100 * self.progress, book.title, GAINS[stage])
