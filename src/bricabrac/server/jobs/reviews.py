"""Reviews in the background, one decision at a time, so that they take turns with other work."""

import asyncio
import json
from dataclasses import dataclass, field
from functools import partial

from pydantic import BaseModel, Field

from bricabrac.coach.decisions import decisions_of
from bricabrac.coach.review import VERSION, Review, summarise
from bricabrac.coach.search import coach_of
from bricabrac.coach.themes import losses_by_theme
from bricabrac.coach.verdicts import judge
from bricabrac.server.fair_shares import Share
from bricabrac.server.jobs.coaching import Coaching
from bricabrac.server.players.access import Caller
from bricabrac.server.players.list_rows import Marks
from bricabrac.server.storage.store import Store
from bricabrac.server.tables.table import Table
from bricabrac.server.work import Lane, Work


class ReviewAnswer(BaseModel):
    progress: float = Field(description="How far the review has got, from 0 to 1.")
    review: Review | None = Field(description="Null until `progress` is 1.")


@dataclass
class _Job:
    progress: float = 0
    task: asyncio.Task[None] = field(init=False)


class Reviews:
    def __init__(self, store: Store, coaching: Coaching, work: Work) -> None:
        self._store, self._coaching, self._work = store, coaching, work
        self._jobs: dict[tuple[str, int], _Job] = {}

    async def ask(self, caller: Caller, table: Table, seat: int) -> ReviewAnswer:
        """The stored review, or else how far it has got. The first call starts it."""
        key = table.id, seat
        table.finished_match()
        table.check_seat(seat)
        coach_of(table.book)
        stored = None if key in self._jobs else await self._store.read_review(*key)
        if stored and json.loads(stored).get("version") == VERSION:
            return ReviewAnswer(progress=1, review=Review.model_validate_json(stored))
        if key not in self._jobs:
            job, share = _Job(), caller.share("review", table.id)
            job.task = self._work.start("A review", self._write(table, seat, share, job))
            self._jobs[key] = job
        if self._jobs[key].task.done():
            # The job failed: raise its error. The next call retries.
            self._jobs.pop(key).task.result()
        return ReviewAnswer(progress=self._jobs[key].progress, review=None)

    async def _write(self, table: Table, seat: int, share: Share, job: _Job) -> None:
        match, not_chosen, verdicts = table.finished_match(), table.not_chosen_by(seat), []
        decisions = await self._work.run(Lane.BACKGROUND, partial(decisions_of, match, seat), share)
        own = [decision for decision in decisions if decision.avoids(not_chosen)]
        for decision in own:
            verdicts.append(
                await self._coaching.search(match.book, partial(judge, decision), share)
            )
            job.progress = len(verdicts) / (len(own) + 1)
        review = summarise(match, seat, verdicts, left_out=len(decisions) - len(own))
        await self._store.save_review(table.id, seat, _row_of(review))
        del self._jobs[table.id, seat]


def _row_of(review: Review) -> dict[str, object]:
    """A review's row in the database, with the marks that lists and the history show."""
    lines = [review.decisions[place].line for place in review.faulted]
    marks = Marks(accuracy=review.accuracy, faults=len(lines), first_fault=next(iter(lines), None))
    is_whole = review.result is not None and not review.left_out
    themes = json.dumps(losses_by_theme(review.decisions)) if is_whole else None
    return {"data": review.model_dump_json(), "themes": themes, **marks}
