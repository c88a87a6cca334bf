"""A player: entering, devices, history, and leaving."""

from functools import partial
from typing import Annotated, NotRequired

from fastapi import APIRouter, Query, Request, Response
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
from bricabrac.server.routes.guide import Tag
from bricabrac.server.storage import backups
from bricabrac.server.work import Lane

router = APIRouter(prefix="/api", tags=[Tag.PLAYERS])
GAMES_A_JOB = 20
Lost = Annotated[
    bool, Query(description="Whether a stranger may have the device. True unless given.")
]


class PlayerFacts(TypedDict):
    player: Annotated[str, Field(description="The player's id.")]
    name: str


class Welcome(PlayerFacts):
    left_key: NotRequired[
        Annotated[
            str,
            Field(
                description="A recovery key for the player that the cookie belonged to before this "
                "call. It is given only if that player would otherwise be lost."
            ),
        ]
    ]


class Profile(PlayerFacts):
    device: Annotated[str, Field(description="The id of the device that is calling.")]
    devices: list[devices.Device]
    recovery_made: Annotated[
        float | None, Field(description="When the recovery key was made. Null if there is none.")
    ]
    backups: Annotated[
        int | None,
        Field(
            description="How many daily backups the server keeps. Null if backups are left to the "
            "server's host."
        ),
    ]


class NewKey(TypedDict):
    key: Annotated[
        str,
        Field(description="Keep it: the server stores only its hash, and cannot give it again."),
    ]


@router.post("/me", summary="Become a player, or sign in")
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
    """Sets the cookie by which the server knows a player's device.

    If you send no cookie and no `key`, you become a new player. With the `key` of a device link or
    a recovery key, the cookie becomes that player's. If the cookie was another player's, the two
    players are merged only with `"bring": true`. The key of an invitation or of a club's link
    admits you to a closed server.

    With any method but GET, the cookie counts only beside a header `X-Bricabrac`, of any value. A
    seat that you take with the cookie gets a token that starts with `own.`, which works only beside
    the cookie.

    Anyone may call this.

    - 403 on a closed server, if you are not invited and have no key.
    - 404 if the key is unknown, used up or expired.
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


@router.post("/links", summary="Look up a key")
async def peek(
    body: bodies.Keyed, caller: Anyone, store: TheStore, config: TheConfig
) -> entering.Promise:
    """Tells what the key of a link or a recovery key would do, without using it up.

    The key is sent in the body so that it stays out of logs.

    Anyone may call this, even on a closed server.

    - 404 if the key is unknown, used up or expired.
    """
    return await store.ask(entering.peek, caller.player, body.key, config.closed)


@router.get("/me", summary="Get your profile")
async def account(caller: Anyone, store: TheStore) -> Profile:
    """Gives your name and your devices, and tells whether you have a recovery key.

    Needs a player's cookie, and works even on a closed server.
    """
    player = caller.require_player()
    return {
        "player": player.id,
        "name": player.name,
        "device": player.device,
        "devices": await store.ask(devices.devices_of, player.id),
        "recovery_made": await store.ask(links.made_at, "recovery", player_id=player.id),
        "backups": None if store.is_shared else backups.KEPT,
    }


@router.patch("/me", summary="Change your name")
async def rename(body: bodies.Named, caller: Admitted, store: TheStore) -> PlayerFacts:
    """Changes the player's name. Each table keeps the name under which you took your seat.

    Needs a player's cookie.
    """
    player = caller.require_player()
    await store.do(devices.change_player, player.id, name=body.name)
    return {"player": player.id, "name": body.name}


@router.delete("/me", status_code=204, summary="Delete your player")
async def delete_player(
    request: Request,
    response: Response,
    caller: Anyone,
    store: TheStore,
    revocations: TheRevocations,
    cookie: TheCookie,
) -> None:
    """Deletes the player for good, and clears the cookie.

    Your devices and club memberships end at once. Within seconds, your running games are abandoned,
    and your name and chat messages are erased from all tables.

    Needs a player's cookie, and works even on a closed server.
    """
    await revocations.heed_after(store.do(leaving.delete_player, caller.require_player().id))
    cookie.set(request.scope, response, None)


@router.post("/me/devices", status_code=201, summary="Make a key for another device")
async def make_device_link(caller: Admitted, store: TheStore) -> NewKey:
    """Makes the key of a device link. Another device gives it to `POST /api/me` to become yours.

    The key works once, within ten minutes. It replaces your previous device link.

    Needs a player's cookie.
    """
    player = caller.require_player()
    return {"key": await store.do(devices.make_link, player.id, player.device)}


@router.patch("/me/devices/{device}", status_code=204, summary="Rename a device")
async def rename_device(device: Id, body: bodies.Named, caller: Admitted, store: TheStore) -> None:
    """Sets the `label` of one of your devices to `name`.

    Needs a player's cookie.

    - 404 if you have no such device.
    """
    await store.do(devices.rename, caller.require_player().id, device, body.name)


@router.delete(
    "/me/devices/{device}",
    status_code=204,
    responses={200: {"model": NewKey}},
    summary="Remove a device",
)
async def remove_device(
    device: Id, caller: Anyone, store: TheStore, revocations: TheRevocations, lost: Lost = True
) -> Response:
    """Signs one of your devices out. Its sockets close, and the seat links made on it end.

    Whoever finds a lost device may know the keys that it has seen. So if you remove another device
    as `lost`, the club links that were made on it end too. Your recovery key also ends if it was
    last made or used there. In that case the answer is 200 with a new recovery key, and otherwise
    it is 204.

    Needs a player's cookie, and works even on a closed server.

    - 404 if you have no such device.
    """
    player = caller.require_player()
    is_lost = lost and device != player.device
    change = store.do(devices.remove, player.id, device, is_lost, on=player.device)
    key = await revocations.heed_after(change)
    return JSONResponse({"key": key}) if key else Response(status_code=204)


@router.post("/me/recovery", status_code=201, summary="Make a recovery key")
async def make_recovery_key(caller: Admitted, store: TheStore) -> NewKey:
    """Makes a key that signs any device in as you, through `POST /api/me`.

    The key works until you make the next one.

    Needs a player's cookie.
    """
    player = caller.require_player()
    return {"key": await store.do(devices.make_recovery_key, player.id, player.device)}


@router.get("/me/history", summary="Get your history")
async def own_history(caller: Anyone, store: TheStore) -> dict[str, history.GameHistory]:
    """Gives your rating and results against bots, your reviews' marks, and your main weakness.

    The answer has an entry for each game, under the game's name.

    Needs a player's cookie, and works even on a closed server.
    """
    player = caller.require_player()
    return {game: await store.ask(history.history_of, player.id, game) for game in GAMES}


@router.get("/me/streak", summary="Get your daily streak")
async def own_streak(caller: Anyone, store: TheStore) -> streaks.Streak:
    """Tells on how many days in a row you have finished a daily deal, in any game.

    The answer also has the last seven days.

    Needs a player's cookie, and works even on a closed server.
    """
    return await store.ask(streaks.streak_of, caller.require_player().id)


@router.get("/me/archive", summary="Download all your data")
async def download(
    caller: Anyone, store: TheStore, work: TheWork, compiler: TheCompiler, limits: TheLimits
) -> Response:
    """Gives a zip file with your finished games, your chat, your reviews and your profile.

    Needs a player's cookie, and works even on a closed server.

    - 429 after too many downloads in a short time.
    """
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
