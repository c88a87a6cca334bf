"""Hints for live tables."""

import asyncio

from pydantic import Field

from bricabrac.coach.hints import Hint, hint
from bricabrac.server.jobs.shares import Allowances, Asker
from bricabrac.server.pool import Pool
from bricabrac.server.refusal import Refusal
from bricabrac.server.tables.table import Table
from bricabrac.server.tasks import Answers, Tasks

PATIENCE_SECONDS = 120  # long enough for the first start's compiling
KEPT_BYTES = 4 * 1024 * 1024
# With more than this many waiting for each thread, searches get shorter, down to the least share.
CROWD, LEAST_SHARE = 3, 0.25


class HintAnswer(Hint):
    turn: int = Field(description="How many moves the seat had made.")


class Hints:
    def __init__(self, pool: Pool, threads: int, tasks: Tasks, allowances: Allowances) -> None:
        self._pool, self._threads, self._allowances = pool, threads, allowances
        self._answers = Answers(tasks, "A hint", KEPT_BYTES)

    async def ask(self, asker: Asker, table: Table, seat: int) -> bytes:
        """A `HintAnswer` as JSON."""
        sight, turn = table.running_match().sight(seat), table.turns[seat]

        def search() -> bytes:
            waiting = len(self._answers.running) / self._threads
            advice = hint(sight, share=max(LEAST_SHARE, CROWD / max(waiting, CROWD)))
            return HintAnswer(**dict(advice), turn=turn).model_dump_json().encode()

        async def work() -> bytes:
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    return await self._pool.run(search, asker.share("hint"))
            except TimeoutError:
                raise Refusal(503, "busy") from None

        key = table.id, seat, turn
        return await self._answers.get(key, lambda: self._allowances.admit(asker, work))
