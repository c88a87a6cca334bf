"""Trying a decision of a finished game again. Nothing here changes a table."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from pydantic_core import to_json

from bricabrac.coach.practice import Position, attempt, before_line, position_of
from bricabrac.coach.search import coach_of
from bricabrac.coach.verdicts import Verdict, judge
from bricabrac.engine.match import Match
from bricabrac.engine.preview import Preview, preview
from bricabrac.server.jobs.shares import Asker
from bricabrac.server.routes import bodies
from bricabrac.server.routes.calls import Call, as_json

router = APIRouter(prefix="/api/tables/{table}/reviews/{seat}/{line}", tags=["Studying"])


async def _find(table: str, seat: int, line: int, call: Call) -> tuple[Asker, Match]:
    now = await call.look_at(table)
    now.check_seat(seat)
    return call.asker_at(now), before_line(now.finished_match(), seat, line)


Found = Annotated[tuple[Asker, Match], Depends(_find)]


@router.get("", response_model=Position)
async def position(seat: int, found: Found) -> Response:
    """The table as the seat saw it before a decision. `line` is the one in its verdict."""
    return as_json(to_json(position_of(found[1], seat)))


@router.post("/preview", response_model=Preview)
async def foresee_attempt(seat: int, body: bodies.Draft, found: Found) -> Response:
    """As at a table."""
    return as_json(preview(found[1].view(seat), body.moves).model_dump_json())


@router.post("/try", response_model=Verdict)
async def try_again(seat: int, body: bodies.Turn, found: Found, call: Call) -> Response:
    """Judge another turn there, as the review would have."""
    asker, before = found
    coach_of(before.book)
    search = partial(judge, attempt(before, seat, body.moves))
    verdict = await call.services.reviews.at_once(asker, search)
    return as_json(verdict.model_dump_json())
