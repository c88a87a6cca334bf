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
from bricabrac.server.routes.guide import Tag
from bricabrac.server.routes.me import PlayerFacts
from bricabrac.server.routes.visits import AtTable, Talking
from bricabrac.server.storage.stale import stale
from bricabrac.server.tables import seating

router = APIRouter(prefix="/api", tags=[Tag.OWN_TABLES])
RENEWAL_SECONDS = 3600  # how often the cookie and its device's `seen` are renewed


class Overview(overview.Tables):
    me: Annotated[
        PlayerFacts | None, Field(description="The cookie's player. Null without a cookie.")
    ]
    pushes: Annotated[bool, Field(description="Whether this device gets notifications.")]
    now: Annotated[float, Field(description="The server's time.")]
    build: Annotated[
        str, Field(description="The version of the page's files. It changes when they do.")
    ]
    shut_out: Annotated[
        bool, Field(description="Whether the server is closed, and you are not invited.")
    ]


class Lent(TypedDict):
    token: Annotated[str, Field(description="A token for this seat that works without a cookie.")]


@router.post("/overview", summary="List your tables")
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
    """Lists your running games, your latest finished games, and your clubs' open tables.

    Your seats are those of the cookie's player, and those of the `tokens` that you send.

    Anyone may call this. A closed server gives empty lists to a caller who is not invited.
    """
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


@router.post("/overview/past", summary="List your earlier games")
async def look_back(body: bodies.Earlier, caller: Admitted, store: TheStore) -> list[ListRow]:
    """Lists up to 20 of your games that ended before the time `before`. The latest is first.

    Your seats are those of the cookie's player, and those of the `tokens` that you send.

    Anyone may call this.
    """
    kept = overview.Kept(body.tokens, body.tables)
    return await store.ask(overview.past_of, caller.player_id, kept, body.before)


@router.post("/me/seats", summary="Adopt seats")
async def adopt(
    body: bodies.Tokens, caller: Admitted, store: TheStore, revocations: TheRevocations
) -> dict[str, str]:
    """Makes you the owner of the seats that these tokens open, unless another player owns them.

    The answer maps each token of a seat that is now yours to a new token, which works only beside
    your cookie. The seat links that the last owner made end. Other tokens keep working.

    Needs a player's cookie.
    """
    change = store.do(owners.adopt, caller.require_player().id, body.tokens)
    return await revocations.heed_after(change)


@router.post("/tables/{table}/link", summary="Make a link to your seat")
async def lend(visit: AtTable, store: TheStore) -> Lent:
    """Makes a seat link: a token for your seat that works without a cookie.

    The token opens this seat and its later rematches, but no earlier game. If you make it as a
    player, it lasts as long as the device on which you made it. It also ends when another player
    adopts the seat.

    Needs a seat's token.
    """
    caller, table = visit.caller, await visit.look()
    visit.seat_at(table)
    assert caller.token
    assert caller.digest
    if caller.link:
        return {"token": caller.token}
    is_own = caller.token.startswith(owners.OWN)
    # A link that was made before the rematch opens the rematch too. So once there is a rematch,
    # this table's link must have another key.
    key = derive(caller.token, is_own and caller.cookie, table.id, table.rematch)
    maker = caller.player if is_own else None
    await store.do(seat_keys.add_link, key, table.id, caller.digest, maker)
    return {"token": key}


@router.delete("/tables/{table}/owner", status_code=204, summary="Give up owning a seat")
async def release(visit: Talking, store: TheStore) -> None:
    """Takes the seat away from your player, so that whoever has its seat link can adopt it.

    Make that link first, with `POST /api/tables/{table}/link`.

    Needs a player's cookie, and the token of that player's seat.

    - 403 if the seat is not the player's own.
    - 409 at a club's table, in a deal, or on the ladder.
    """
    old, new = await visit.own_digest(), digest_of(new_id())
    player = visit.caller.require_player().id
    also = seat_keys.keep_links(visit.id, old, new, player), stale(player)
    await visit.hub.change(visit.id, lambda now: seating.release(now, old, new), also=also)
    with suppress(Refusal):  # a chore finishes the rebuild
        await store.do(rebuilding.Rebuild(player).step)
