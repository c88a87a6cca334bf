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
from bricabrac.server.routes.guide import Tag
from bricabrac.server.routes.visits import AtTable
from bricabrac.server.tables.hub import Hub
from bricabrac.server.tables.presence import Presence
from bricabrac.server.tables.table import Table

router = APIRouter(prefix="/api", tags=[Tag.EVENINGS])


class Found(TypedDict):
    table: Annotated[str, Field(description="The id of the evening's latest table.")]
    token: NotRequired[
        Annotated[
            str,
            Field(description="Only for a screen's code: the token that lets the screen watch."),
        ]
    ]


class Evening(evenings.RunningScore):
    code: Annotated[
        str | None, Field(description="The evening's code. Null if it has none, or is over.")
    ]
    shared_url: Annotated[
        str | None,
        Field(description="The address at which other devices can reach this server, if any."),
    ]
    is_for: Annotated[
        Literal["all", "invited", "members"],
        Field(
            description="Who can join: anyone, people who are invited to this closed server, or "
            "the club's members."
        ),
    ]


class ScreenCode(TypedDict):
    code: Annotated[str, Field(description="Five letters, for `GET /api/codes/{code}`.")]


async def _latest(hub: Hub, presence: Presence, now: float, code: str | None) -> Table | None:
    """The latest table of the evening with this code. None if that evening is over."""
    id = code and await hub.store.ask(evenings.latest_table, code)
    table = (await hub.room(id, fresh=True)).table if id else None
    return table if table and evenings.is_on(table, presence, now) else None


@router.get("/codes/{code}", summary="Find a table by its code")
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
    """Gives the latest table of the evening that has this code. Letter case does not matter.

    For a screen's code, the answer also has a `token`, with which the screen can watch that
    evening's tables.

    Anyone may call this. A screen's code works even on a closed server.

    - 404 if the code is unknown, the evening is over, or you may not see the table.
    - 429 after too many such codes.
    """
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


@router.get("/tables/{table}/evening", summary="Get an evening's running score")
async def evening(
    table: str,
    _caller: Watching,
    hub: TheHub,
    presence: ThePresence,
    shared_url: TheSharedUrl,
    config: TheConfig,
    clock: TheClock,
) -> Evening:
    """Adds up the results of this table and of the evening's earlier tables.

    Anyone who may see the table may call this, and so may a screen.
    """
    now = (await hub.room(table, fresh=True)).table
    code = now.code if await _latest(hub, presence, clock.now(), now.code) else None
    score = await hub.store.ask(evenings.running_score, now)
    return {
        **score,
        "code": code,
        "shared_url": shared_url,
        "is_for": "members" if now.club else "invited" if config.closed else "all",
    }


@router.post("/tables/{table}/screen", status_code=201, summary="Make a code for a big screen")
async def add_screen(visit: AtTable, secrets: TheSecrets, limits: TheLimits) -> ScreenCode:
    """Makes a code for a screen that could not see this table otherwise, such as a club's table.

    The screen gives the code to `GET /api/codes/{code}`, and gets a token that lasts twelve hours.
    The token works at this evening's latest table and its rematches. It opens only the socket,
    `GET /api/tables/{table}/evening` and `POST /api/tables/{table}/qr`.

    Needs the cookie of a player who may see the table.
    """
    limits.openings.spend(visit.caller.address)
    table, player = await visit.look(), visit.caller.require_player()
    return {"code": await visit.hub.store.do(evenings.add_screen, secrets.screens, table, player)}


@router.post("/tables/{table}/qr", response_model=list[str], summary="Make a QR code for a screen")
async def qr_code(
    table: str,
    body: bodies.Link,
    caller: Watching,
    work: TheWork,
    codes: TheQrCodes,
) -> Response:
    """Does the same as `POST /api/qr`, which a closed server would refuse to a screen.

    Anyone who may see the table may call this, and so may a screen.
    """
    return await site.qr_code(body, caller, work, codes)
