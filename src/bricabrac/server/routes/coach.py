"""Hints, records, replays and reviews."""

from fastapi import APIRouter, Request, Response

from bricabrac.bots.levels import stand_in_level
from bricabrac.coach.replay import Replay
from bricabrac.games.registry import find_game
from bricabrac.server.jobs.coaching import HintAnswer
from bricabrac.server.jobs.reviews import ReviewAnswer
from bricabrac.server.routes import bodies
from bricabrac.server.routes.callers import Playing
from bricabrac.server.routes.claims import Claim
from bricabrac.server.routes.given import (
    TheCoaching,
    TheDraws,
    TheExtras,
    TheHub,
    TheLimits,
    TheRecords,
    TheReviews,
)
from bricabrac.server.routes.guide import Tag
from bricabrac.server.routes.state import NextTable, Seated
from bricabrac.server.routes.visits import AtTable, as_json
from bricabrac.server.tables import opening, playing
from bricabrac.server.tables.entries import Seat
from bricabrac.server.tables.seating import empty_seat

router = APIRouter(prefix="/api")


@router.post("/first-games", status_code=201, summary="Open a teaching game", tags=[Tag.PLAYING])
async def open_first_game(
    body: bodies.FirstGame, caller: Playing, hub: TheHub, limits: TheLimits
) -> Seated:
    """Opens a first game: a short game that teaches the rules, with fixed draws and scripted bots.

    On each of your turns, the state has a `lesson`. The table takes only the moves of that lesson,
    and answers 422 to any other move.

    Anyone may call this.

    - 422 for an unknown game, or a game that has no first game.
    """
    limits.openings.spend(caller.address)
    claim = Claim.of(caller)
    learner = Seat(name=body.name, digest=claim.digest)
    return await claim.open(hub, opening.open_first_game(find_game(body.game), learner))


@router.post(
    "/tables/{table}/hint", response_model=HintAnswer, summary="Ask for a hint", tags=[Tag.PLAYING]
)
async def ask_hint(visit: AtTable, coaching: TheCoaching) -> Response:
    """Gives the coach's best few turns for your seat, with their win chances and reasons.

    The table's `story` tells everyone that you asked. A game with hints counts for no rating.

    Needs a seat's token.

    - 403 if the table's `hints` setting is off.
    - 409 if it is not your turn.
    - 429 after too many hints in a short time.
    """
    now = await visit.hub.change(visit.id, lambda t: playing.ask_hint(t, visit.seat_at(t)))
    return as_json(await coaching.hint(visit.caller, now, visit.seat_at(now)))


@router.get("/tables/{table}/record", summary="Download a game's record", tags=[Tag.AFTER_A_GAME])
async def record(visit: AtTable) -> Response:
    """Gives the record of a finished game, which holds every move and draw.

    It is a JSON object with `format`, `game`, `edition`, `players` and `log`.

    Anyone who may see the table may call this.

    - 403 until the game is over, because a record tells every secret.
    """
    return as_json((await visit.look()).record())


@router.post("/records", status_code=201, summary="Upload a record", tags=[Tag.STUDYING])
async def upload(
    request: Request, caller: Playing, hub: TheHub, records: TheRecords, limits: TheLimits
) -> NextTable:
    """Makes a finished table from a record, so that you can replay and review that game.

    Send the record itself as the body, as `GET /api/tables/{table}/record` gives it.

    Anyone may call this. If you send a player's cookie, the table is deleted when that player is.

    - 413 if the record is larger than 2 MB.
    - 422 if the record is not valid.
    """
    limits.openings.spend(caller.address)
    claim, entries = Claim.of(caller), await records.read(caller, await request.body())
    write, table = await hub.build(claim.table, entries, claim.also)
    return {"table": (await hub.open(write, table, caller.address)).id}


@router.get(
    "/tables/{table}/replay", response_model=Replay, summary="Replay a game", tags=[Tag.STUDYING]
)
async def replay(request: Request, visit: AtTable, records: TheRecords) -> Response:
    """Gives a finished game as frames, one for each turn, with what each seat saw.

    Anyone who may see the table may call this.

    - 403 until the game is over.
    """
    packed = "gzip" in request.headers.get("accept-encoding", "")
    data = await records.replay(visit.caller, await visit.look(), packed)
    return Response(data, 200, {"content-encoding": "gzip"} if packed else {}, "application/json")


@router.post(
    "/tables/{table}/reviews/{seat}",
    response_model=ReviewAnswer,
    summary="Review a seat's game",
    tags=[Tag.STUDYING],
)
async def review(seat: int, visit: AtTable, reviews: TheReviews) -> Response:
    """Has the coach judge each decision that a seat made in a finished game.

    The first call starts the review. Call again until `progress` is 1, and the answer then has the
    `review`.

    Anyone who may see the table may call this, for any seat.

    - 403 until the game is over.
    - 422 if the table has no such seat.
    """
    return as_json((await reviews.ask(visit.caller, await visit.look(), seat)).model_dump_json())


@router.post(
    "/tables/{table}/branch",
    status_code=201,
    summary="Play on from a position",
    tags=[Tag.STUDYING],
)
async def branch(
    body: bodies.Branch, visit: AtTable, extras: TheExtras, limits: TheLimits, draws: TheDraws
) -> Seated:
    """Opens a new table at a position of a finished game, where you play one seat against bots.

    Later draws are made afresh. The new game has hints, and counts for no rating.

    Anyone who may see the finished table may call this.

    - 403 until the game is over.
    - 422 if there is no such seat or line, or if the game is over at that line.
    """
    limits.openings.spend(visit.caller.address)
    old, claim = await visit.look(), Claim.of(visit.caller)
    player = Seat(name=body.name, digest=claim.digest)
    level = stand_in_level(old.book).name if body.level is None else body.level
    kinds = [level] * (len(old.seats) - 1) if body.rivals is None else body.rivals
    rivals = [empty_seat(extras.bots_of(old.book), kind) for kind in kinds]
    entries = opening.branch(old, body.line, body.seat, player, rivals, draws)
    return await claim.open(visit.hub, entries)
