"""At the table: looking, moving, talking, and coming and going."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from bricabrac.engine.preview import Preview, preview
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes import bodies
from bricabrac.server.routes.given import (
    TheDraws,
    TheLimits,
)
from bricabrac.server.routes.guide import Tag
from bricabrac.server.routes.state import State
from bricabrac.server.routes.visits import AtTable, Talking, as_json
from bricabrac.server.tables import playing, seating
from bricabrac.server.tables.entries import Chat, Entry
from bricabrac.server.tables.table import Table

router = APIRouter(prefix="/api/tables/{table}", tags=[Tag.PLAYING])
Glance = Annotated[
    bool, Query(description="If true, this request does not count as being at the table.")
]


class PreviewAnswer(Preview):
    turn: int = Field(description="The seat's current `turn`, as in its state.")


@router.get("", response_model=State, summary="Get a table's state")
async def look(visit: AtTable, glance: Glance = False) -> Response:
    """Gives the table as the token's seat sees it. With no token, you get a spectator's view.

    If you have no socket open, call this at least once a minute. After a minute without a request,
    the other people may hand your seat to a bot. The server's host can change that time.

    Anyone who may see the table may call this.

    - 401 if the token holds no seat at this table.
    """
    return visit.answer(await visit.look(glance))


@router.post("/moves", response_model=State, summary="Make moves")
async def move(body: bodies.Moves, visit: AtTable, draws: TheDraws) -> Response:
    """Makes one or more moves for your seat, and answers with the new state once they are stored.

    Either all the moves are made, or none is. They must follow each other directly, with no draw
    and no other seat's move between them. A secret pick, as in Fundstücke, must be sent alone.

    It is safe to send the same `turn` and `moves` again: that succeeds and changes nothing. If a
    bot is standing in for you, a move takes your seat back.

    Needs a seat's token.

    - 409 if `turn` is stale, which means that it is not the seat's current `turn`. Read the state
      again.
    - 409 before the game has started, or if you have abandoned the seat.
    - 422 if a move is illegal, or if the game is over.
    """

    def decide(now: Table) -> list[Entry]:
        return playing.play(now, visit.seat_at(now), body.turn, body.moves, draws)

    return await visit.change(decide)


@router.put("/plan", response_model=State, summary="Line up moves for later turns")
async def line_up(body: bodies.Plan, visit: AtTable) -> Response:
    """Stores a plan: moves that the server makes for you, one in each of your next turns.

    In Klunker, a plan is a list of `keep` moves, which may end in `pass`. A new plan replaces the
    old one. The answer is the state, with your `plan`, once that is stored.

    The other seats cannot tell that you have a plan. If your seat makes a move that is not from the
    plan, the rest of the plan goes to `dropped_plan`.

    Needs a seat's token.

    - 409 if `turn` is stale.
    - 422 if these moves cannot be planned, such as keeping a card that is not in your hand.
    """
    return await visit.change(
        lambda now: playing.line_up(now, visit.seat_at(now), body.turn, body.moves)
    )


@router.delete("/plan", response_model=State, summary="Cancel the lined-up moves")
async def cancel_line_up(visit: AtTable) -> Response:
    """Cancels what is left of your `plan`, and answers with the state.

    Needs a seat's token.
    """
    return await visit.change(lambda now: playing.cancel_line_up(now, visit.seat_at(now)))


@router.post("/take-back", response_model=State, summary="Take your last turn back")
async def take_back(body: bodies.TakeBack, visit: AtTable) -> Response:
    """Returns the game to the start of your last turn, and answers with that state.

    The game then counts for no rating. A take-back adds one to `turn`, so every move that was sent
    before it is stale. The state's `can_take_back` tells whether you can take a turn back.

    Needs a seat's token.

    - 403 at a table with other people, in a first game, and in your first try of a deal.
    - 409 if `turn` is stale, or if there is nothing to take back.
    """
    return await visit.change(lambda now: playing.take_back(now, visit.seat_at(now), body.turn))


@router.post("/preview", response_model=PreviewAnswer, summary="Preview moves")
async def foresee(body: bodies.DraftAtTable, visit: AtTable) -> Response:
    """Shows what the first moves of a turn would do, without making them.

    The answer has the `view` after those moves. For each move that could come next, it has the
    outcome, or the reason why that move is not legal.

    Needs a seat's token.

    - 409 before the game has started.
    - 422 if a move is illegal, is a secret pick, or leads to a draw.
    """
    now = await visit.look()
    seat = visit.seat_at(now)
    # A move that was sent after this preview may have arrived before it.
    moves = body.moves if body.turn in (None, now.turns[seat]) else []
    foreseen = preview((now.match or now.running_match()).view(seat), moves)
    return as_json(PreviewAnswer(**dict(foreseen), turn=now.turns[seat]).model_dump_json())


@router.post("/chat", response_model=State, summary="Send a chat message")
async def chat(body: bodies.Chat, visit: Talking, limits: TheLimits) -> Response:
    """Adds your message to the `story` that the table's sockets get. Spectators see it too.

    Needs a seat's token.

    - 429 after too many messages.
    """
    limits.messages.spend((visit.id, visit.seat_at(await visit.look())))

    def decide(now: Table) -> list[Entry]:
        return [Chat(seat=visit.seat_at(now), text=body.text)]

    return await visit.change(decide)


@router.put("/seats/{seat}/stand-in", response_model=State, summary="Hand a seat to a bot")
async def hand_over(seat: int, visit: Talking, limits: TheLimits) -> Response:
    """Lets a bot stand in for a person, until that person takes the seat back.

    You can hand over your own seat at any time. You can hand over another person's seat once they
    have been away for longer than the grace period.

    Needs a seat's token.

    - 409 if the other person has not been away for that long, if the seat belongs to a bot, or
      before the game has started.
    """
    limits.messages.spend((visit.id, visit.seat_at(await visit.look())))

    def decide(now: Table) -> list[Entry]:
        entries = playing.stand_in(now, seat, visit.seat_at(now), on=True)
        if entries and seat != visit.seat_at(now) and not visit.presence.has_left(now, seat):
            raise Refusal(409, "too_soon", n=round(visit.presence.grace_at(now)))
        return entries

    return await visit.change(decide)


@router.delete(
    "/seats/{seat}/stand-in", response_model=State, summary="Take your seat back from a bot"
)
async def return_to_seat(seat: int, visit: AtTable) -> Response:
    """Ends a bot's standing in for you. Making a move does that too.

    Needs the token of that seat.

    - 403 for another seat's token.
    - 409 if you have abandoned the seat.
    """
    return await visit.change(lambda now: playing.stand_in(now, seat, visit.seat_at(now), on=False))


@router.post("/abandon", response_model=State, summary="Leave the game for good")
async def abandon(visit: AtTable, draws: TheDraws) -> Response:
    """Gives your seat to a bot for the rest of the game. The seat ranks last.

    If no person is left, the game ends. Before the game has started, this only frees your seat.

    Needs a seat's token.
    """
    return await visit.change(lambda now: seating.abandon(now, visit.caller.digest, draws))
