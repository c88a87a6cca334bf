"""At the table: looking, moving, talking, and coming and going."""

from fastapi import APIRouter, Response
from pydantic import Field

from bricabrac.engine.preview import Preview, preview
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes import bodies
from bricabrac.server.routes.given import (
    TheDraws,
    TheLimits,
)
from bricabrac.server.routes.state import State
from bricabrac.server.routes.visits import AtTable, Talking, as_json
from bricabrac.server.tables import playing, seating
from bricabrac.server.tables.entries import Chat, Entry
from bricabrac.server.tables.table import Table

router = APIRouter(prefix="/api/tables/{table}", tags=["Playing"])


class PreviewAnswer(Preview):
    turn: int = Field(description="That of the seat's state.")


@router.get("", response_model=State)
async def look(visit: AtTable, glance: bool = False) -> Response:
    """The table as the token's seat sees it, or with no token as a spectator does.

    With `?glance=true` the caller does not count as having been at the table.
    """
    return visit.answer(await visit.look(glance))


@router.post("/moves", response_model=State)
async def move(body: bodies.Moves, visit: AtTable, draws: TheDraws) -> Response:
    """All or nothing, and answered once stored. 409 for a stale turn, 422 for an illegal move.

    The same turn and moves sent again succeed and change nothing.
    """

    def decide(now: Table) -> list[Entry]:
        return playing.play(now, visit.seat_at(now), body.turn, body.moves, draws)

    return await visit.change(decide)


@router.put("/plan", response_model=State)
async def line_up(body: bodies.Plan, visit: AtTable) -> Response:
    """Line up moves, one for each of the seat's next turns, in place of any before.

    They are secret, and played as those turns come. 409 for a stale turn, and 422 for moves
    that the seat cannot be sure to make.
    """
    return await visit.change(
        lambda now: playing.line_up(now, visit.seat_at(now), body.turn, body.moves)
    )


@router.delete("/plan", response_model=State)
async def cancel_line_up(visit: AtTable) -> Response:
    """Cancel what is left of the seat's line-up."""
    return await visit.change(lambda now: playing.cancel_line_up(now, visit.seat_at(now)))


@router.post("/take-back", response_model=State)
async def take_back(body: bodies.TakeBack, visit: AtTable) -> Response:
    """Return to the start of the seat's last turn. The game is then not rated.

    403 with other people, in a first game, and in the first try of a deal. 409 for a stale turn,
    or if there is nothing to take back.
    """
    return await visit.change(lambda now: playing.take_back(now, visit.seat_at(now), body.turn))


@router.post("/preview", response_model=PreviewAnswer)
async def foresee(body: bodies.DraftAtTable, visit: AtTable) -> Response:
    """The view and story after moves that are not made, and each next move's outcome or refusal."""
    now = await visit.look()
    seat = visit.seat_at(now)
    moves = body.moves if body.turn in (None, now.turns[seat]) else []  # a move may overtake it
    foreseen = preview((now.match or now.running_match()).view(seat), moves)
    return as_json(PreviewAnswer(**dict(foreseen), turn=now.turns[seat]).model_dump_json())


@router.post("/chat", response_model=State)
async def chat(body: bodies.Chat, visit: Talking, limits: TheLimits) -> Response:
    """Say something. It joins the story on every socket."""
    limits.messages.spend((visit.id, visit.seat_at(await visit.look())))

    def decide(now: Table) -> list[Entry]:
        return [Chat(seat=visit.seat_at(now), text=body.text)]

    return await visit.change(decide)


@router.put("/seats/{seat}/stand-in", response_model=State)
async def hand_over(seat: int, visit: Talking, limits: TheLimits) -> Response:
    """Leave one's own seat to a bot, or that of a player who is away beyond the grace period."""
    limits.messages.spend((visit.id, visit.seat_at(await visit.look())))

    def decide(now: Table) -> list[Entry]:
        entries = playing.stand_in(now, seat, visit.seat_at(now), on=True)
        if entries and seat != visit.seat_at(now) and not visit.presence.has_left(now, seat):
            raise Refusal(409, "too_soon", n=round(visit.presence.grace_at(now)))
        return entries

    return await visit.change(decide)


@router.delete("/seats/{seat}/stand-in", response_model=State)
async def return_to_seat(seat: int, visit: AtTable) -> Response:
    """Take one's seat back from a bot. A move does that too."""
    return await visit.change(lambda now: playing.stand_in(now, seat, visit.seat_at(now), on=False))


@router.post("/abandon", response_model=State)
async def abandon(visit: AtTable, draws: TheDraws) -> Response:
    """Leave for good. A bot plays on for the others, and the seat ranks last."""
    return await visit.change(lambda now: seating.abandon(now, visit.caller.digest, draws))
