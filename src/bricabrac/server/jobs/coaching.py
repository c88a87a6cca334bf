"""The coach's searches: hints at live tables, and judging the turns that people try."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from pydantic import Field

from bricabrac.coach.hints import Hint, hint
from bricabrac.engine.contract import Rulebook
from bricabrac.server.clock import Clock
from bricabrac.server.config import Config
from bricabrac.server.fair_shares import Share
from bricabrac.server.jobs.compiler import Compiler
from bricabrac.server.limits import Rate
from bricabrac.server.once import Answers
from bricabrac.server.players.access import Caller
from bricabrac.server.refusal import Refusal
from bricabrac.server.tables.table import Table
from bricabrac.server.work import Lane, Work

T = TypeVar("T")
PATIENCE_SECONDS = 120
KEPT_BYTES = 4 * 1024 * 1024
# If more than `CROWD` hints are waiting for each thread, searches get shorter. They keep at least
# `LEAST_SHARE` of their usual length.
CROWD, LEAST_SHARE = 3, 0.25


class HintAnswer(Hint):
    turn: int = Field(description="The seat's `turn` that this hint is for.")


class Coaching:
    def __init__(
        self, work: Work, compiler: Compiler, searches: Rate, clock: Clock, config: Config
    ) -> None:
        self._work, self._compiler, self._searches, self._clock = work, compiler, searches, clock
        self._threads, self._effort = config.thinkers, config.coach_effort
        self._hints = Answers(work, "A hint", KEPT_BYTES)

    async def search(self, book: Rulebook, job: Callable[..., T], share: Share) -> T:
        """Run a search. `job` is called with the host's `coach_effort` as `effort`."""
        await self._compiler.wait_for(book, "coach")
        return await self._work.run(Lane.BACKGROUND, lambda: job(effort=self._effort), share)

    def search_for(
        self, caller: Caller, book: Rulebook, job: Callable[..., T], table: str = ""
    ) -> Awaitable[T]:
        """Run a search that a caller is waiting for. Over the rate limit, it refuses at once."""

        async def search() -> T:
            try:
                async with self._clock.timeout(PATIENCE_SECONDS):
                    return await self.search(book, job, caller.share("hint", table))
            except TimeoutError:
                raise Refusal(503, "busy") from None

        self._searches.spend(caller.allowance(table))
        return search()

    async def hint(self, caller: Caller, table: Table, seat: int) -> bytes:
        """A `HintAnswer` as JSON."""
        sight, turn = table.running_match().sight(seat), table.turns[seat]

        def job(effort: float) -> bytes:
            waiting = len(self._hints.running) / self._threads
            found = hint(sight, share=effort * max(LEAST_SHARE, CROWD / max(waiting, CROWD)))
            return HintAnswer(**dict(found), turn=turn).model_dump_json().encode()

        key = table.id, seat, turn
        return await self._hints.get(
            key, lambda: self.search_for(caller, table.book, job, table.id)
        )
