"""A player's tables and seats."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field
from typing_extensions import TypedDict

from bricabrac.server.files import build
from bricabrac.server.keys import derive, digest_of, new_id
from bricabrac.server.players import devices, overview, owners, rebuilding, seat_keys
from bricabrac.server.players.list_rows import ListRow
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes import bodies
from bricabrac.server.routes.callers import Admitted, Anyone
from bricabrac.server.routes.given import (
    TheClock,
    TheConfig,
    TheCookie,
    ThePusher,
    TheRevocations,
    TheStore,
)
from bricabrac.server.routes.me import PlayerFacts
from bricabrac.server.routes.visits import AtTable, Talking
from bricabrac.server.storage.stale import stale
from bricabrac.server.tables import seating

router = APIRouter(prefix="/api", tags=["Players"])
RENEWAL_SECONDS = 3600  # of the cookie, and of when its device was last seen


class Overview(overview.Tables):
    me: PlayerFacts | None
    pushes: Annotated[bool, Field(description="Whether this device gets notifications.")]
    now: Annotated[float, Field(description="The server's time.")]
    build: Annotated[str, Field(description="Changes with the page's files.")]
    shut_out: Annotated[
        bool, Field(description="The server is closed, and the caller not invited.")
    ]


class Lent(TypedDict):
    token: str


@router.post("/overview")
async def look_around(
    body: bodies.Asked,
    request: Request,
    response: Response,
    caller: Anyone,
    store: TheStore,
    pusher: ThePusher,
    cookie: TheCookie,
    config: TheConfig,
    clock: TheClock,
) -> Overview:
    """The tables of the cookie's player, and those of the tokens that are given."""
    player, kept = caller.player, overview.Kept(body.tokens, body.tables)
    shut_out = config.closed and not (player and player.invited)
    if player and body.looking:
        pusher.note_look(player.id)
    if player and player.seen < clock.now() - RENEWAL_SECONDS:
        cookie.set(request.scope, response, caller.cookie)
        with suppress(Refusal):
            await store.do(devices.change, player.device, seen=clock.now())
    asked = (None, overview.Kept((), ()), None) if shut_out else (caller.player_id, kept, body.at)
    tables = await store.ask(overview.tables_of, *asked)
    return {
        **tables,
        "me": {"player": player.id, "name": player.name} if player else None,
        "pushes": bool(player and player.pushes),
        "now": clock.now(),
        "build": build(),
        "shut_out": shut_out,
    }


@router.post("/overview/past")
async def look_back(body: bodies.Earlier, caller: Admitted, store: TheStore) -> list[ListRow]:
    """The next finished games, going back from the `left`, or else `ended`, of the last."""
    kept = overview.Kept(body.tokens, body.tables)
    return await store.ask(overview.past_of, caller.player_id, kept, body.before)


@router.post("/me/seats")
async def adopt(
    body: bodies.Tokens, caller: Admitted, store: TheStore, revocations: TheRevocations
) -> dict[str, str]:
    """Seats that are nobody's become the player's. Gives a token for each that needs the cookie.

    The links that the seat's last owner made for it end. Other tokens keep working.
    """
    change = store.do(owners.adopt, caller.require_player().id, body.tokens)
    return await revocations.heed_after(change)


@router.post("/tables/{table}/link")
async def lend(visit: AtTable, store: TheStore) -> Lent:
    """A key for this seat that needs no cookie, and opens no earlier game.

    A player's link ends with the device on which it was made.
    """
    caller, table = visit.caller, await visit.look()
    visit.seat_at(table)
    assert caller.token
    assert caller.digest
    if caller.link:
        return {"token": caller.token}
    is_own = caller.token.startswith(owners.OWN)
    # A link from before the rematch holds there too, so it must not be given out again.
    key = derive(caller.token, is_own and caller.cookie, table.id, table.rematch)
    maker = caller.player if is_own else None
    await store.do(seat_keys.add_link, key, table.id, caller.digest, maker)
    return {"token": key}


@router.delete("/tables/{table}/owner", status_code=204)
async def release(visit: Talking, store: TheStore) -> None:
    """This seat is no longer the player's. Whoever has its link can adopt it."""
    old, new = await visit.own_digest(), digest_of(new_id())
    player = visit.caller.require_player().id
    also = seat_keys.keep_links(visit.id, old, new, player), stale(player)
    await visit.hub.change(visit.id, lambda now: seating.release(now, old, new), also=also)
    with suppress(Refusal):  # the chores go on with it
        await store.do(rebuilding.Rebuild(player).step)
