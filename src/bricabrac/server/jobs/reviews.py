"""Reviews in the background, one decision at a time, so that live games never wait long."""

import asyncio
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from bricabrac.coach.review import decisions_of, judge, summarise
from bricabrac.engine.match import Match
from bricabrac.server.jobs.pool import BACKGROUND, SearchPool
from bricabrac.server.refusal import Refusal
from bricabrac.server.storage.store import Store
from bricabrac.server.tables.table import Table

MOST_AT_ONCE = 16


@dataclass
class Job:
    progress: float = 0
    task: asyncio.Task[None] = field(init=False)


class Reviews:
    def __init__(self, store: Store, pool: SearchPool) -> None:
        self._store, self._pool = store, pool
        self._jobs: dict[tuple[str, int], Job] = {}

    async def ask(self, table: Table, seat: int) -> dict[str, Any]:
        """The stored review, or else how far it has got. The first call starts it."""
        match, key = table.finished_match(), (table.id, seat)
        table.check_seat(seat)
        if key not in self._jobs and (review := await self._store.read_review(*key)):
            return {"progress": 1, "review": review}
        if key not in self._jobs:
            if sum(not job.task.done() for job in self._jobs.values()) >= MOST_AT_ONCE:
                raise Refusal(503, "busy")
            job = self._jobs[key] = Job()
            job.task = asyncio.create_task(self._write(key, match, job))
        if self._jobs[key].task.done():
            self._jobs.pop(key).task.result()  # it failed: say why, and let the next call retry
        return {"progress": self._jobs[key].progress, "review": None}

    def stop(self) -> None:
        for job in self._jobs.values():
            job.task.cancel()

    async def _write(self, key: tuple[str, int], match: Match, job: Job) -> None:
        decisions = await self._pool.run(BACKGROUND, partial(decisions_of, match, key[1]))
        verdicts = []
        for decision in decisions:
            verdicts.append(await self._pool.run(BACKGROUND, partial(judge, decision)))
            job.progress = len(verdicts) / (len(decisions) + 1)
        await self._store.save_review(*key, summarise(match, key[1], verdicts).model_dump())
        del self._jobs[key]
