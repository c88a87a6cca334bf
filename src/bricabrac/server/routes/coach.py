"""Hints, records, replays and reviews."""

import asyncio
import gzip
import hashlib
from functools import partial

from fastapi import APIRouter, Request, Response

from bricabrac.bots.levels import stand_in_level
from bricabrac.coach.replay import Replay
from bricabrac.games.registry import GAMES, find_game
from bricabrac.server.jobs.hints import HintAnswer
from bricabrac.server.jobs.records import packed_replay, read_upload
from bricabrac.server.jobs.reviews import ReviewAnswer
from bricabrac.server.jobs.shares import Asker
from bricabrac.server.routes import bodies
from bricabrac.server.routes.calls import Call, as_json
from bricabrac.server.routes.lobby import NextTable
from bricabrac.server.routes.state import Seated
from bricabrac.server.tables import opening, playing
from bricabrac.server.tables.entries import Seat
from bricabrac.server.tables.seating import empty_seat

router = APIRouter(prefix="/api", tags=["Studying"])


@router.post("/first-games", status_code=201)
async def open_first_game(body: bodies.FirstGame, call: Call) -> Seated:
    """A short game with a fixed deal and scripted rivals. Its states have a `lesson` to follow."""
    call.services.openings.spend(call.address)
    claim = call.claim()
    learner = Seat(name=body.name, token=claim.digest)
    return await call.open(claim, opening.open_first_game(find_game(body.game), learner))


@router.post("/tables/{table}/hint", response_model=HintAnswer)
async def ask_hint(table: str, call: Call) -> Response:
    """The best few turns for the seat to move. The table's story tells that it asked."""
    now = await call.services.hub.change(table, lambda t: playing.ask_hint(t, call.seat_at(t)))
    return as_json(await call.services.hints.ask(call.asker_at(now), now, call.seat_at(now)))


@router.get("/tables/{table}/record")
async def record(table: str, call: Call) -> Response:
    """The record. 403 until the game is over."""
    return as_json((await call.look_at(table)).record())


@router.post("/records", status_code=201)
async def upload(request: Request, call: Call) -> NextTable:
    """The body is a record. It becomes a table that is over, to replay and review."""
    services, job = call.services, partial(read_upload, await request.body(), [*GAMES.values()])
    services.openings.spend(call.address)
    write, table = await services.in_worker(Asker(call.address), "upload", job)
    return {"table": (await services.hub.open(write, table, call.address)).id}


@router.get("/tables/{table}/replay", response_model=Replay)
async def replay(table: str, request: Request, call: Call) -> Response:
    """A finished game as frames, one for each turn, with what each seat saw."""
    services, now = call.services, await call.look_at(table)
    match = now.finished_match()
    game = b"%d %b %b" % (len(match.names), match.edition.as_json, match.steps.tobytes())
    begin = partial(services.in_worker, call.asker_at(now), "replay", partial(packed_replay, match))
    packed = await services.replays.get(hashlib.sha256(game).digest(), begin)
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return as_json(await asyncio.to_thread(gzip.decompress, packed))
    return Response(packed, 200, {"content-encoding": "gzip"}, "application/json")


@router.post("/tables/{table}/reviews/{seat}", response_model=ReviewAnswer)
async def review(table: str, seat: int, call: Call) -> Response:
    """Start a seat's review, or ask after it."""
    now = await call.look_at(table)
    answer = await call.services.reviews.ask(call.asker_at(now), now, seat)
    return as_json(answer.model_dump_json())


@router.post("/tables/{table}/branch", status_code=201)
async def branch(table: str, body: bodies.Branch, call: Call) -> Seated:
    """Play on from a position of a finished game, against bots and with fresh draws."""
    call.services.openings.spend(call.address)
    old, claim = await call.look_at(table), call.claim()
    player = Seat(name=body.name, token=claim.digest)
    level = stand_in_level(old.book).name if body.level is None else body.level
    rival = empty_seat(call.services.offers.levels_of(old.book), level)
    entries = opening.branch(old, body.line, body.seat, player, rival, call.draws)
    return await call.open(claim, entries)
