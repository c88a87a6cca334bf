"""At the table: looking, moving, talking, and coming and going."""

import time

from fastapi import APIRouter, Response
from pydantic import Field

from bricabrac.engine.preview import Preview, preview
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes import bodies
from bricabrac.server.routes.calls import Call, as_json
from bricabrac.server.routes.state import State
from bricabrac.server.tables import playing, seating
from bricabrac.server.tables.entries import Chat, Entry
from bricabrac.server.tables.table import Table

router = APIRouter(prefix="/api/tables/{table}", tags=["Playing"])


class PreviewAnswer(Preview):
    turn: int = Field(description="How many moves the seat has made.")


@router.get("", response_model=State)
async def look(table: str, call: Call, glance: bool = False) -> Response:
    """The table as the token's seat sees it, or with no token as a spectator does.

    With `?glance=true` the caller does not count as having been at the table.
    """
    return call.answer(await call.look_at(table, glance))


@router.post("/moves", response_model=State)
async def move(table: str, body: bodies.Moves, call: Call) -> Response:
    """All or nothing, and answered once stored. 409 for a stale turn, 422 for an illegal move.

    The same turn and moves sent again succeed and change nothing.
    """

    def decide(now: Table) -> list[Entry]:
        return playing.play(now, call.seat_at(now), body.turn, body.moves, call.draws)

    return await call.change(table, decide)


@router.put("/plan", response_model=State)
async def line_up(table: str, body: bodies.Plan, call: Call) -> Response:
    """Line up moves, one for each of the seat's next turns, in place of any before.

    They are secret, and played as those turns come. 409 for a stale turn, and 422 for moves
    that the seat cannot be sure to make.
    """
    return await call.change(
        table, lambda now: playing.line_up(now, call.seat_at(now), body.turn, body.moves)
    )


@router.delete("/plan", response_model=State)
async def cancel_line_up(table: str, call: Call) -> Response:
    """Cancel what is left of the seat's line-up."""
    return await call.change(table, lambda now: playing.cancel_line_up(now, call.seat_at(now)))


@router.post("/preview", response_model=PreviewAnswer)
async def foresee(table: str, body: bodies.Draft, call: Call) -> Response:
    """The view and story after moves that are not made, and each next move's outcome or refusal."""
    now = await call.look_at(table)
    seat = call.seat_at(now)
    foreseen = preview((now.match or now.running_match()).view(seat), body.moves)
    return as_json(PreviewAnswer(**dict(foreseen), turn=now.turns[seat]).model_dump_json())


@router.post("/chat", response_model=State)
async def chat(table: str, body: bodies.Chat, call: Call) -> Response:
    """Say something. It joins the story on every socket."""
    call.services.messages.spend((table, call.seat_at(await call.look_at(table))))

    def decide(now: Table) -> list[Entry]:
        return [Chat(seat=call.seat_at(now), text=body.text)]

    return await call.change(table, decide)


@router.put("/seats/{seat}/stand-in", response_model=State)
async def hand_over(table: str, seat: int, call: Call) -> Response:
    """Leave one's own seat to a bot, or that of a player who is away beyond the grace period."""
    services = call.services
    services.messages.spend((table, call.seat_at(await call.look_at(table))))

    def decide(now: Table) -> list[Entry]:
        entries = playing.stand_in(now, seat, call.seat_at(now), on=True)
        if entries and seat != call.seat_at(now):
            grace, since = services.grace_at(now), services.away_since(now, seat)
            if since is None or since > time.time() - grace:
                raise Refusal(409, "too_soon", n=round(grace))
        return entries

    return await call.change(table, decide)


@router.delete("/seats/{seat}/stand-in", response_model=State)
async def take_back(table: str, seat: int, call: Call) -> Response:
    """Take one's seat back from a bot. A move does that too."""
    return await call.change(
        table, lambda now: playing.stand_in(now, seat, call.seat_at(now), on=False)
    )


@router.post("/abandon", response_model=State)
async def abandon(table: str, call: Call) -> Response:
    """Leave for good. A bot plays on for the others, and the seat ranks last."""
    return await call.change(table, lambda now: seating.abandon(now, call.token, call.draws))
