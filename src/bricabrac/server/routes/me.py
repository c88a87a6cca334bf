"""A player: entering, devices, history, and leaving."""

from functools import partial
from typing import Annotated, NotRequired

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from pydantic import Field
from typing_extensions import TypedDict

from bricabrac.games.registry import GAMES
from bricabrac.server.players import (
    archive,
    box_results,
    clubs,
    devices,
    editions,
    entering,
    history,
    leaving,
    links,
    streaks,
)
from bricabrac.server.routes import bodies
from bricabrac.server.routes.callers import Admitted, Anyone, Id
from bricabrac.server.routes.given import (
    TheCompiler,
    TheConfig,
    TheCookie,
    TheLimits,
    TheRevocations,
    TheSecrets,
    TheStore,
    TheWork,
)
from bricabrac.server.storage import backups
from bricabrac.server.work import Lane

router = APIRouter(prefix="/api", tags=["Players"])
GAMES_A_JOB = 20


class PlayerFacts(TypedDict):
    player: str
    name: str


class Welcome(PlayerFacts):
    left_key: NotRequired[
        Annotated[
            str,
            Field(
                description="A recovery key for the cookie's player so far, who had no other way."
            ),
        ]
    ]


class Profile(PlayerFacts):
    device: Annotated[str, Field(description="The caller's.")]
    devices: list[devices.Device]
    recovery_made: float | None
    backups: Annotated[
        int | None, Field(description="How many daily ones are kept. Null if the host makes them.")
    ]


class NewKey(TypedDict):
    key: Annotated[str, Field(description="It is stored as a digest, and so never given again.")]


@router.post("/me")
async def enter(
    body: bodies.Entering,
    request: Request,
    response: Response,
    caller: Anyone,
    store: TheStore,
    revocations: TheRevocations,
    cookie: TheCookie,
    secrets: TheSecrets,
    config: TheConfig,
    limits: TheLimits,
) -> Welcome:
    """Get a cookie: as a new player, or with `key` as the one that it belongs to.

    With any method but GET, the cookie counts only beside a header `X-Bricabrac`.
    """
    limits.openings.spend(caller.address)
    label = devices.label_of(request.headers.get("user-agent", ""))
    arrival = entering.Arrival(
        caller.cookie, body.nonce, label, body.name or "", body.key, body.bring
    )
    change = store.do(entering.enter, arrival, secrets.devices, config.closed)
    key, player, left_key = await revocations.heed_after(change)
    cookie.set(request.scope, response, key)
    welcome = Welcome(player=player.id, name=player.name)
    return welcome | {"left_key": left_key} if left_key else welcome


@router.post("/links")
async def peek(
    body: bodies.Keyed, caller: Anyone, store: TheStore, config: TheConfig
) -> entering.Promise:
    """What a link's key would do. It is posted so that it stays out of logs."""
    return await store.ask(entering.peek, caller.player, body.key, config.closed)


@router.get("/me")
async def account(caller: Anyone, store: TheStore) -> Profile:
    player = caller.require_player()
    return {
        "player": player.id,
        "name": player.name,
        "device": player.device,
        "devices": await store.ask(devices.devices_of, player.id),
        "recovery_made": await store.ask(links.made_at, "recovery", player_id=player.id),
        "backups": None if store.is_shared else backups.KEPT,
    }


@router.patch("/me")
async def rename(body: bodies.Named, caller: Admitted, store: TheStore) -> PlayerFacts:
    """Tables keep the name under which a seat was taken."""
    player = caller.require_player()
    await store.do(devices.change_player, player.id, name=body.name)
    return {"player": player.id, "name": body.name}


@router.delete("/me", status_code=204)
async def delete_player(
    request: Request,
    response: Response,
    caller: Anyone,
    store: TheStore,
    revocations: TheRevocations,
    cookie: TheCookie,
) -> None:
    """Devices and memberships end at once. Names and chat leave the tables within seconds."""
    await revocations.heed_after(store.do(leaving.delete_player, caller.require_player().id))
    cookie.set(request.scope, response, None)


@router.post("/me/devices", status_code=201)
async def make_device_link(caller: Admitted, store: TheStore) -> NewKey:
    """A key for `POST /api/me`. It works once, for ten minutes, and replaces any before it."""
    player = caller.require_player()
    return {"key": await store.do(devices.make_link, player.id, player.device)}


@router.patch("/me/devices/{device}", status_code=204)
async def rename_device(device: Id, body: bodies.Named, caller: Admitted, store: TheStore) -> None:
    """The name becomes its `label`."""
    await store.do(devices.rename, caller.require_player().id, device, body.name)


@router.delete("/me/devices/{device}", status_code=204, responses={200: {"model": NewKey}})
async def remove_device(
    device: Id, caller: Anyone, store: TheStore, revocations: TheRevocations, lost: bool = True
) -> Response:
    """Its sockets close, and its private links end.

    If it is another device and `lost`, so do the club links and the recovery key that were made or
    used on it. The answer is then 200, with a new recovery key.
    """
    player = caller.require_player()
    is_lost = lost and device != player.device
    change = store.do(devices.remove, player.id, device, is_lost, on=player.device)
    key = await revocations.heed_after(change)
    return JSONResponse({"key": key}) if key else Response(status_code=204)


@router.post("/me/recovery", status_code=201)
async def make_recovery_key(caller: Admitted, store: TheStore) -> NewKey:
    """A key for `POST /api/me` that holds until the next is made."""
    player = caller.require_player()
    return {"key": await store.do(devices.make_recovery_key, player.id, player.device)}


@router.get("/me/history")
async def own_history(caller: Anyone, store: TheStore) -> dict[str, history.GameHistory]:
    """By game: the rating and the record against bots, the reviews' marks, and a weakness."""
    player = caller.require_player()
    return {game: await store.ask(history.history_of, player.id, game) for game in GAMES}


@router.get("/me/streak")
async def own_streak(caller: Anyone, store: TheStore) -> streaks.Streak:
    """The days on which the player has played a daily deal to its end, in any game."""
    return await store.ask(streaks.streak_of, caller.require_player().id)


@router.get("/me/archive")
async def download(
    caller: Anyone, store: TheStore, work: TheWork, compiler: TheCompiler, limits: TheLimits
) -> Response:
    """A zip file with all that is stored: finished games, chat, reviews and the player's facts."""
    player, share = caller.require_player().id, caller.share("archive")
    limits.searches.spend(caller.allowance())
    await compiler.wait_until_playable()
    digests, files = [*(await store.ask(leaving.digests_of, player)).items()], archive.Files()
    for start in range(0, len(digests), GAMES_A_JOB):
        stays = await store.ask(archive.read_stays, dict(digests[start : start + GAMES_A_JOB]))
        job = partial(archive.files_of, stays, [*GAMES.values()])
        files |= await work.run(Lane.PYTHON, job, share)
    facts = {
        **await account(caller, store),
        "clubs": await store.ask(clubs.clubs_of, player),
        "editions": await store.ask(editions.editions_of, player),
        "box_results": await store.ask(box_results.results_of, player),
        "history": await own_history(caller, store),
        "stored": await store.ask(archive.stored_rows, player),
    }
    packed = await work.run(Lane.BACKGROUND, partial(archive.pack, facts, files), share)
    headers = {"content-disposition": 'attachment; filename="bricabrac.zip"'}
    return Response(packed, 200, headers, "application/zip")
