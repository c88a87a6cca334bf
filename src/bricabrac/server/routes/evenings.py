"""An evening's code, its running score, and its big screen."""

from typing import Annotated, Literal, NotRequired

from fastapi import APIRouter, Response
from pydantic import Field
from typing_extensions import TypedDict

from bricabrac.server.limits import network_of
from bricabrac.server.players import access, evenings
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes import bodies, site
from bricabrac.server.routes.callers import Anyone, Watching
from bricabrac.server.routes.given import (
    TheClock,
    TheCompiler,
    TheConfig,
    TheHub,
    TheLimits,
    ThePresence,
    TheQrCodes,
    TheSecrets,
    TheSharedUrl,
    TheWork,
)
from bricabrac.server.routes.visits import AtTable
from bricabrac.server.tables.hub import Hub
from bricabrac.server.tables.presence import Presence
from bricabrac.server.tables.table import Table

router = APIRouter(prefix="/api", tags=["Getting together"])


class Found(TypedDict):
    table: Annotated[str, Field(description="The latest of that evening.")]
    token: NotRequired[Annotated[str, Field(description="For a screen's code, the screen's key.")]]


class Evening(evenings.RunningScore):
    code: Annotated[str | None, Field(description="Null once the evening is over.")]
    shared_url: str | None
    is_for: Annotated[Literal["all", "invited", "members"], Field(description="Who can join.")]


class ScreenCode(TypedDict):
    code: str


async def _latest(hub: Hub, presence: Presence, now: float, code: str | None) -> Table | None:
    """Of an evening that goes on."""
    id = code and await hub.store.ask(evenings.latest_table, code)
    table = (await hub.room(id, fresh=True)).table if id else None
    return table if table and evenings.is_on(table, presence, now) else None


@router.get("/codes/{code}")
async def find(
    code: str,
    caller: Anyone,
    hub: TheHub,
    presence: ThePresence,
    compiler: TheCompiler,
    limits: TheLimits,
    secrets: TheSecrets,
    config: TheConfig,
    clock: TheClock,
) -> Found:
    """In any letter case. A table that the caller may not see is 404, and too many of those 429."""
    limits.wrong_codes.spend(guesser := network_of(caller.address))
    code = "".join(filter(str.isalpha, code)).upper()
    await compiler.wait_until_playable()
    if screen := await hub.store.ask(evenings.screen_with, secrets.screens, code):
        limits.wrong_codes.refund(guesser)
        return {"table": screen.table, "token": screen.key}
    if config.closed and not (caller.player and caller.player.invited):
        raise Refusal(403, "closed_code")
    if table := await _latest(hub, presence, clock.now(), code):
        try:
            await access.admit(hub.store, caller, table, config.closed)
        except Refusal as refusal:
            raise refusal if refusal.status == 503 else Refusal(404, "no_code") from None
        limits.wrong_codes.refund(guesser)
        return {"table": table.id}
    raise Refusal(404, "no_code")


@router.get("/tables/{table}/evening")
async def evening(
    table: str,
    _caller: Watching,
    hub: TheHub,
    presence: ThePresence,
    shared_url: TheSharedUrl,
    config: TheConfig,
    clock: TheClock,
) -> Evening:
    """The running score of this table and of those that it is a rematch of."""
    now = (await hub.room(table, fresh=True)).table
    code = now.code if await _latest(hub, presence, clock.now(), now.code) else None
    score = await hub.store.ask(evenings.running_score, now)
    return {
        **score,
        "code": code,
        "shared_url": shared_url,
        "is_for": "members" if now.club else "invited" if config.closed else "all",
    }


@router.post("/tables/{table}/screen", status_code=201)
async def add_screen(visit: AtTable, secrets: TheSecrets, limits: TheLimits) -> ScreenCode:
    """A code for a screen that could not see this table itself. It lasts twelve hours.

    Its key opens the socket, `evening` and `qr`, here and at the rematches of this evening.
    """
    limits.openings.spend(visit.caller.address)
    table, player = await visit.look(), visit.caller.require_player()
    return {"code": await visit.hub.store.do(evenings.add_screen, secrets.screens, table, player)}


@router.post("/tables/{table}/qr", response_model=list[str])
async def qr_code(
    table: str,
    body: bodies.Link,
    caller: Watching,
    work: TheWork,
    codes: TheQrCodes,
) -> Response:
    """As `POST /api/qr`, which a closed server refuses to a screen."""
    return await site.qr_code(body, caller, work, codes)
