"""Hints, records, replays and reviews."""

import asyncio
import gzip
from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic_core import to_json

from bricabrac.coach.hints import hint
from bricabrac.coach.replay import frames_of
from bricabrac.engine.recording import format_record, parse_record, to_record
from bricabrac.errors import BricabracError
from bricabrac.games.registry import find_game
from bricabrac.server.config import MAX_NAME
from bricabrac.server.jobs.pool import LIVE
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes import bodies
from bricabrac.server.routes.calls import Call
from bricabrac.server.routes.state import Seated
from bricabrac.server.tables import playing, seating
from bricabrac.server.tables.table import Seat, Settings, digest
from bricabrac.text.phrases import printable

router = APIRouter(prefix="/api", tags=["Studying"])


@router.post("/tables/{table}/hint")
async def ask_hint(table: str, call: Call) -> dict[str, Any]:
    """The best few turns for the seat to move. The table's story tells that it asked."""
    services = call.services
    services.searches.spend(call.address)
    now = await services.hub.change(table, lambda t: playing.ask_hint(t, call.seat_at(t)))
    seat = call.seat_at(now)
    search = partial(hint, now.running_match().sight(seat))
    try:
        patience = 3 * services.config.think_seconds if services.can_search else 120
        return {"turn": now.turns[seat], "hints": await services.pool.run(LIVE, search, patience)}
    except TimeoutError:
        raise Refusal(503, "busy") from None


@router.get("/tables/{table}/record")
async def record(table: str, call: Call) -> Response:
    """The record. 403 until the game is over."""
    match = (await call.look_at(table)).finished_match()
    return Response(format_record(to_record(match)), media_type="application/json")


@router.post("/records", status_code=201)
async def upload(request: Request, call: Call) -> dict[str, str]:
    """The body is a record. It becomes a table that is over, to replay and review."""
    call.services.openings.spend(call.address)
    call.services.searches.spend(call.address)
    match = await asyncio.to_thread(parse_record, await request.body(), find_game)
    seats = [Seat(printable(name)[:MAX_NAME]) for name in match.names]
    entries = seating.open_table(
        match.book, match.edition, seats, Settings(), match.log, closed=True
    )
    return {"table": (await call.services.hub.open(seating.new_table_id(), entries)).id}


@router.get("/tables/{table}/replay")
async def replay(table: str, request: Request, call: Call) -> Response:
    """A finished game as frames, one for each turn, with what each seat saw."""
    call.services.searches.spend(call.address)
    match = (await call.look_at(table)).finished_match()
    body = to_json({"frames": await asyncio.to_thread(frames_of, match)})
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(body, media_type="application/json")
    return Response(gzip.compress(body, 3), 200, {"content-encoding": "gzip"}, "application/json")


@router.post("/tables/{table}/reviews/{seat}")
async def review(table: str, seat: int, call: Call) -> dict[str, Any]:
    """Start a seat's review, or ask after it: `progress` from 0 to 1, and at 1 the `review`."""
    return await call.services.reviews.ask(await call.look_at(table), seat)


@router.post("/tables/{table}/branch", status_code=201)
async def branch(table: str, body: bodies.Branch, call: Call) -> Seated:
    """Play on from a position of a finished game, against bots and with fresh draws."""
    call.services.openings.spend(call.address)
    old, token = await call.look_at(table), seating.new_token()
    lines, rival = old.finished_match().log, seating.empty_seat(body.level)
    old.check_seat(body.seat)
    if body.line > len(lines):
        raise BricabracError(f"line: the log has only {len(lines)} lines")
    if not rival.bot:
        raise BricabracError("level: the other seats must be bots")
    seats = [rival] * len(old.seats)
    seats[body.seat] = Seat(body.name, token=digest(token), host=True)
    settings = Settings(hints=True, auto_forced=old.settings.auto_forced or old.closed)
    entries = seating.open_table(old.book, old.edition, seats, settings, lines[: body.line])
    new = await call.services.hub.open(seating.new_table_id(), entries)
    return {"table": new.id, "seat": body.seat, "token": token}
