"""A player: entering, devices, history, and leaving."""

import asyncio
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field
from typing_extensions import TypedDict

from bricabrac.games.registry import GAMES
from bricabrac.server.jobs.shares import Asker
from bricabrac.server.players import (
    archive,
    clubs,
    devices,
    editions,
    entering,
    history,
    leaving,
    links,
)
from bricabrac.server.routes import bodies
from bricabrac.server.routes.calls import Id, Knock, Visit
from bricabrac.server.routes.cookie import set_cookie

router = APIRouter(prefix="/api", tags=["Players"])
GAMES_A_JOB = 20


class Player(TypedDict):
    player: str
    name: str


class Profile(Player):
    device: Annotated[str, Field(description="The caller's.")]
    devices: list[devices.Device]
    recovery_made: float | None


class NewKey(TypedDict):
    key: Annotated[str, Field(description="It is stored as a digest, and so never given again.")]


@router.post("/me")
async def enter(body: bodies.Entering, call: Knock, request: Request, response: Response) -> Player:
    """Get a cookie: as a new player, or with `key` as the one that it belongs to.

    With any method but GET, the cookie counts only beside a header `X-Bricabrac`.
    """
    services, label = call.services, devices.label_of(request.headers.get("user-agent", ""))
    services.openings.spend(call.address)
    arrival = entering.Arrival(
        call.cookie, body.nonce, label, body.name or "", body.key, body.bring
    )
    change = call.store.do(
        entering.enter, arrival, services.secrets.devices, services.config.closed
    )
    cookie, who = await call.revoking(change)
    set_cookie(services, request.scope, response, cookie)
    return {"player": who.player, "name": who.name}


@router.post("/links")
async def peek(body: bodies.Keyed, call: Knock) -> entering.Promise:
    """What a link's key would do. It is posted so that it stays out of logs."""
    closed = call.services.config.closed
    return await call.store.ask(entering.peek, call.identity.who, body.key, closed)


@router.get("/me")
async def account(call: Knock) -> Profile:
    who = call.who
    return {
        "player": who.player,
        "name": who.name,
        "device": who.device,
        "devices": await call.store.ask(devices.devices_of, who.player),
        "recovery_made": await call.store.ask(links.made_at, "recovery", player_id=who.player),
    }


@router.patch("/me")
async def rename(body: bodies.Named, call: Visit) -> Player:
    """Tables keep the name under which a seat was taken."""
    await call.store.do(devices.change_player, call.who.player, name=body.name)
    return {"player": call.who.player, "name": body.name}


@router.delete("/me", status_code=204)
async def delete_player(call: Knock, request: Request, response: Response) -> None:
    """Devices and memberships end at once. Names and chat leave the tables within seconds."""
    await call.revoking(call.store.do(leaving.delete_player, call.who.player))
    set_cookie(call.services, request.scope, response, None)


@router.post("/me/devices", status_code=201)
async def make_device_link(call: Visit) -> NewKey:
    """A key for `POST /api/me`. It works once, for ten minutes, and replaces any before it."""
    return {"key": await call.store.do(devices.make_link, call.who.player, call.who.device)}


@router.delete("/me/devices/{device}", status_code=204)
async def remove_device(device: Id, call: Knock) -> None:
    """Its sockets close. Unless it is the caller's, all links and keys from it end too."""
    who = call.who
    await call.revoking(call.store.do(devices.remove, who.player, device, device == who.device))


@router.post("/me/recovery", status_code=201)
async def make_recovery_key(call: Visit) -> NewKey:
    """A key for `POST /api/me` that holds until the next is made."""
    return {"key": await call.store.do(devices.make_recovery_key, call.who)}


@router.get("/me/history")
async def own_history(call: Knock) -> dict[str, history.GameHistory]:
    """By game: the rating and the record against bots, and the reviews' marks."""
    return {game: await call.store.ask(history.history_of, call.who.player, game) for game in GAMES}


@router.get("/me/archive")
async def download(call: Knock) -> Response:
    """A zip file with the records of the finished games, the player's chat, and the rest."""
    services, store, player = call.services, call.store, call.who.player
    await services.wait_until_ready()
    ids, files = await store.ask(archive.finished_games, player), archive.Files()
    tokens = await store.ask(leaving.tokens_of, player)
    for start in range(0, len(ids), GAMES_A_JOB):
        games = await store.ask(archive.read_games, ids[start : start + GAMES_A_JOB])
        job = partial(archive.files_of, games, tokens, [*GAMES.values()])
        files |= await services.in_worker(Asker(call.address), "archive", job, counted=not start)
    facts = {
        **await account(call),
        "clubs": await store.ask(clubs.clubs_of, player),
        "editions": await store.ask(editions.editions_of, player),
        "history": await own_history(call),
    }
    headers = {"content-disposition": 'attachment; filename="bricabrac.zip"'}
    return Response(
        await asyncio.to_thread(archive.pack, facts, files), 200, headers, "application/zip"
    )
