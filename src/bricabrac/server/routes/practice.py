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
from bricabrac.server.routes.guide import Tag
from bricabrac.server.routes.visits import AtTable, as_json

router = APIRouter(prefix="/api/tables/{table}/reviews/{seat}/{line}", tags=[Tag.STUDYING])


async def _find(seat: int, line: int, visit: AtTable) -> Match:
    now = await visit.look()
    now.check_seat(seat)
    return before_line(now.finished_match(), seat, line)


Before = Annotated[Match, Depends(_find)]


@router.get("", response_model=Position, summary="Get the position before a decision")
async def position(seat: int, before: Before) -> Response:
    """Gives the seat's `view` before one of its decisions in a finished game.

    `{line}` is where the decision starts in the log, from 1. Take it from the `line` of one of the
    review's `decisions`.

    Anyone who may see the table may call this.

    - 403 until the game is over.
    - 422 if the seat is not to move at that line.
    """
    return as_json(to_json(position_of(before, seat)))


@router.post("/preview", response_model=Preview, summary="Preview moves at a decision")
async def foresee_attempt(seat: int, body: bodies.Draft, before: Before) -> Response:
    """Shows what moves would do in the position before a decision of a finished game.

    It works like `POST /api/tables/{table}/preview`, and changes nothing.

    Anyone who may see the table may call this.

    - 403 until the game is over.
    - 422 if the seat is not to move at that line, or if a move cannot be previewed.
    """
    return as_json(preview(before.view(seat), body.moves).model_dump_json())


@router.post("/try", response_model=Verdict, summary="Try another turn at a decision")
async def try_again(
    seat: int, body: bodies.Turn, before: Before, visit: AtTable, coaching: TheCoaching
) -> Response:
    """Has the coach judge your turn in that position, as the review would have. Nothing is stored.

    Anyone who may see the table may call this.

    - 403 until the game is over.
    - 422 if the seat is not to move at that line, or if `moves` is not one whole legal turn.
    """
    coach_of(before.book)
    search = partial(judge, attempt(before, seat, body.moves))
    verdict = await coaching.search_for(visit.caller, before.book, search, visit.id)
    return as_json(verdict.model_dump_json())
