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
from bricabrac.server.routes.state import NextTable, Seated
from bricabrac.server.routes.visits import AtTable, as_json
from bricabrac.server.tables import opening, playing
from bricabrac.server.tables.entries import Seat
from bricabrac.server.tables.seating import empty_seat

router = APIRouter(prefix="/api", tags=["Studying"])


@router.post("/first-games", status_code=201)
async def open_first_game(
    body: bodies.FirstGame, caller: Playing, hub: TheHub, limits: TheLimits
) -> Seated:
    """A short game with a fixed deal and scripted rivals. Its states have a `lesson` to follow."""
    limits.openings.spend(caller.address)
    claim = Claim.of(caller)
    learner = Seat(name=body.name, digest=claim.digest)
    return await claim.open(hub, opening.open_first_game(find_game(body.game), learner))


@router.post("/tables/{table}/hint", response_model=HintAnswer)
async def ask_hint(visit: AtTable, coaching: TheCoaching) -> Response:
    """The best few turns for the seat to move. The table's story tells that it asked."""
    now = await visit.hub.change(visit.id, lambda t: playing.ask_hint(t, visit.seat_at(t)))
    return as_json(await coaching.hint(visit.caller, now, visit.seat_at(now)))


@router.get("/tables/{table}/record")
async def record(visit: AtTable) -> Response:
    """The record. 403 until the game is over."""
    return as_json((await visit.look()).record())


@router.post("/records", status_code=201)
async def upload(
    request: Request, caller: Playing, hub: TheHub, records: TheRecords, limits: TheLimits
) -> NextTable:
    """The body is a record. It becomes a table that is over, to replay and review.

    A player's upload is deleted with them.
    """
    limits.openings.spend(caller.address)
    claim, entries = Claim.of(caller), await records.read(caller, await request.body())
    write, table = await hub.build(claim.table, entries, claim.also)
    return {"table": (await hub.open(write, table, caller.address)).id}


@router.get("/tables/{table}/replay", response_model=Replay)
async def replay(request: Request, visit: AtTable, records: TheRecords) -> Response:
    """A finished game as frames, one for each turn, with what each seat saw."""
    packed = "gzip" in request.headers.get("accept-encoding", "")
    data = await records.replay(visit.caller, await visit.look(), packed)
    return Response(data, 200, {"content-encoding": "gzip"} if packed else {}, "application/json")


@router.post("/tables/{table}/reviews/{seat}", response_model=ReviewAnswer)
async def review(seat: int, visit: AtTable, reviews: TheReviews) -> Response:
    """Start a seat's review, or ask after it."""
    return as_json((await reviews.ask(visit.caller, await visit.look(), seat)).model_dump_json())


@router.post("/tables/{table}/branch", status_code=201)
async def branch(
    body: bodies.Branch, visit: AtTable, extras: TheExtras, limits: TheLimits, draws: TheDraws
) -> Seated:
    """Play on from a position of a finished game, against bots and with fresh draws."""
    limits.openings.spend(visit.caller.address)
    old, claim = await visit.look(), Claim.of(visit.caller)
    player = Seat(name=body.name, digest=claim.digest)
    level = stand_in_level(old.book).name if body.level is None else body.level
    kinds = [level] * (len(old.seats) - 1) if body.rivals is None else body.rivals
    rivals = [empty_seat(extras.bots_of(old.book), kind) for kind in kinds]
    entries = opening.branch(old, body.line, body.seat, player, rivals, draws)
    return await claim.open(visit.hub, entries)
