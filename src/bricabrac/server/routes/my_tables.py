"""A player's tables and seats."""

import time
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field
from typing_extensions import TypedDict

from bricabrac.server.files import build
from bricabrac.server.players import devices, overview, owners
from bricabrac.server.players.briefs import TableBrief
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes import bodies
from bricabrac.server.routes.calls import Call, Knock, Visit
from bricabrac.server.routes.cookie import set_cookie
from bricabrac.server.routes.me import Player

router = APIRouter(prefix="/api", tags=["Players"])
RENEWAL_SECONDS = 3600  # of the cookie, and of when its device was last seen


class Overview(overview.Tables):
    me: Player | None
    pushes: Annotated[bool, Field(description="Whether this device gets notifications.")]
    build: Annotated[str, Field(description="Changes with the page's files.")]
    shut_out: Annotated[
        bool, Field(description="The server is closed, and the caller not invited.")
    ]


class Lent(TypedDict):
    token: str


@router.post("/overview")
async def look_around(
    body: bodies.Asked, call: Knock, request: Request, response: Response
) -> Overview:
    """The tables of the cookie's player, and those of the tokens that are given."""
    who, kept = call.identity.who, overview.Kept(body.tokens, body.tables)
    shut_out = call.services.config.closed and not (who and who.invited)
    if who and body.looking:
        call.services.pusher.note_look(who.player)
    if who and who.seen < time.time() - RENEWAL_SECONDS:
        set_cookie(call.services, request.scope, response, call.cookie)
        with suppress(Refusal):
            await call.store.do(devices.change, who.device, seen=time.time())
    asked = (None, overview.Kept((), ()), None) if shut_out else (call.player, kept, body.at)
    tables = await call.store.ask(overview.tables_of, *asked)
    return {
        **tables,
        "me": {"player": who.player, "name": who.name} if who else None,
        "pushes": bool(who and who.pushes),
        "build": build(),
        "shut_out": shut_out,
    }


@router.post("/overview/past")
async def look_back(body: bodies.Earlier, call: Visit) -> list[TableBrief]:
    """The next finished games, going back from the `left`, or else `ended`, of the last."""
    kept = overview.Kept(body.tokens, body.tables)
    return await call.store.ask(overview.past_of, call.player, kept, body.before)


@router.post("/me/seats")
async def adopt(body: bodies.Tokens, call: Visit) -> dict[str, str]:
    """Seats that are nobody's become the player's. Gives a token for each that needs the cookie.

    The old tokens keep working.
    """
    return await call.store.do(owners.adopt, call.who.player, body.tokens)


@router.post("/tables/{table}/link")
async def lend(table: str, call: Call) -> Lent:
    """For the player's own seat, a token that needs no cookie. It ends with this device."""
    token = await call.own_token(table)
    return {"token": await call.store.do(owners.lend, call.who, call.cookie or "", token)}


@router.delete("/tables/{table}/owner", status_code=204)
async def release(table: str, call: Call) -> None:
    """The seat is no longer the player's. Whoever has its link can adopt it."""
    token = await call.own_token(table)
    await call.revoking(call.store.do(owners.release, call.who.player, token))
