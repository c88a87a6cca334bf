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
from bricabrac.server.routes import bodies
from bricabrac.server.routes.given import (
    TheCoaching,
)
from bricabrac.server.routes.visits import AtTable, as_json

router = APIRouter(prefix="/api/tables/{table}/reviews/{seat}/{line}", tags=["Studying"])


async def _find(seat: int, line: int, visit: AtTable) -> Match:
    now = await visit.look()
    now.check_seat(seat)
    return before_line(now.finished_match(), seat, line)


Before = Annotated[Match, Depends(_find)]


@router.get("", response_model=Position)
async def position(seat: int, before: Before) -> Response:
    """The table as the seat saw it before a decision. `line` is the one in its verdict."""
    return as_json(to_json(position_of(before, seat)))


@router.post("/preview", response_model=Preview)
async def foresee_attempt(seat: int, body: bodies.Draft, before: Before) -> Response:
    """As at a table."""
    return as_json(preview(before.view(seat), body.moves).model_dump_json())


@router.post("/try", response_model=Verdict)
async def try_again(
    seat: int, body: bodies.Turn, before: Before, visit: AtTable, coaching: TheCoaching
) -> Response:
    """Judge another turn there, as the review would have."""
    coach_of(before.book)
    search = partial(judge, attempt(before, seat, body.moves))
    verdict = await coaching.search_for(visit.caller, before.book, search, visit.id)
    return as_json(verdict.model_dump_json())
