"""The socket that tells a table's state, and then every change."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from bricabrac.server.clock import Clock
from bricabrac.server.config import Config
from bricabrac.server.guard import address_of
from bricabrac.server.keys import Digest
from bricabrac.server.limits import Rate
from bricabrac.server.players.access import Caller
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes.bodies import Greeting
from bricabrac.server.routes.callers import admit_to_play
from bricabrac.server.routes.given import (
    TheClock,
    TheConfig,
    TheHub,
    TheLimits,
    ThePresence,
    TheStates,
)
from bricabrac.server.routes.state_json import States
from bricabrac.server.routes.visits import Visit
from bricabrac.server.tables.hub import Room, Watcher
from bricabrac.server.tables.presence import Presence, guest
from bricabrac.server.tables.seating import arrive

GREETING_SECONDS = 10
PINGS_A_MINUTE = 120
TRY_AGAIN_LATER = 1013
router = APIRouter()


@router.websocket("/api/tables/{table}/live")
async def live(
    socket: WebSocket,
    table: str,
    hub: TheHub,
    presence: ThePresence,
    states: TheStates,
    limits: TheLimits,
    config: TheConfig,
    clock: TheClock,
) -> None:
    with (
        limits.socket_of(address_of(socket.scope)) as is_allowed,
        suppress(WebSocketDisconnect, TimeoutError),
    ):
        await socket.accept()
        try:
            if not is_allowed:
                raise Refusal(429, "too_many_sockets")
            greeting = await _greeting(socket)
            caller = await admit_to_play(socket.scope, table, greeting.token, screens=True)
            await _attend(
                socket, Visit(table, caller, hub, presence, states), greeting, config, clock
            )
            await asyncio.wait_for(socket.close(TRY_AGAIN_LATER), 1)
        except Refusal as refusal:
            await asyncio.wait_for(socket.send_json(refusal.body), 1)
            await asyncio.wait_for(socket.close(4000 + refusal.status), 1)


async def _greeting(socket: WebSocket) -> Greeting:
    with suppress(TimeoutError, ValidationError):
        return Greeting.model_validate_json(await asyncio.wait_for(_hear(socket), GREETING_SECONDS))
    raise Refusal(422, "greeting")


async def _hear(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or message.get("bytes") or ""


async def _attend(
    socket: WebSocket, visit: Visit, greeting: Greeting, config: Config, clock: Clock
) -> None:
    """Serve a socket. Returns if the client should reconnect, as when it is too far behind."""
    id, caller, hub, presence, states = visit
    check = partial(admit_to_play, socket.scope, id, greeting.token, screens=True)
    room, digest = await hub.room(id, fresh=True), caller.digest
    if digest and room.table.seat_of(digest) in room.table.awaited:
        await hub.change(id, lambda now: arrive(now, digest))
    limit = config.sockets_per_seat if digest else config.spectators_per_table
    if sum(other.digest == digest for other in room.watchers) >= limit:
        raise Refusal(429, "too_many_sockets")
    players = tuple(filter(None, [caller.player_id, caller.lender]))
    # Check again before the first message, since a player may have lost a right just now.
    watcher = Watcher(digest, players, in_doubt=bool(players))
    _count(presence, room, digest, 1)
    room.watchers.add(watcher)
    watcher.show(room.table)
    told = min(greeting.story_from, len(room.table.story))
    tasks = [
        asyncio.create_task(_tell(states, socket, watcher, told, check, caller.is_screen)),
        asyncio.create_task(_answer_pings(socket, clock)),
        asyncio.create_task(watcher.dropped.wait()),
    ]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for error in [task.exception() for task in done]:
            if error:
                raise error
    finally:
        for task in tasks:
            task.cancel()
        room.watchers.discard(watcher)
        _count(presence, room, digest, -1)


def _count(presence: Presence, room: Room, digest: Digest | None, sockets: int) -> None:
    if digest:
        presence.count_socket(guest(room.table.id, digest), sockets)
        room.show()


async def _tell(
    states: States,
    socket: WebSocket,
    watcher: Watcher,
    told: int,
    check: Callable[[], Awaitable[Caller]],
    is_screen: bool,
) -> None:
    table = None
    while True:
        last, table = table, await watcher.next()
        watcher.in_doubt |= bool(watcher.digest) and table.find(watcher.digest) is None
        watcher.in_doubt |= is_screen  # a screen's key expires without a revocation
        while watcher.in_doubt:
            watcher.in_doubt = False
            if (digest := (await check()).digest) != watcher.digest:
                table.seat_of(digest)
                return  # the seat has a new digest, and its link still opens it: reconnect
        seat = table.seat_of(watcher.digest) if watcher.digest else None
        if last and last is not table and last.position_for(seat) == table.position_for(seat):
            continue  # another seat changed its line-up, and even that fact is secret
        await socket.send_text(states.live(table, seat, told, is_screen))
        told = len(table.story)


async def _answer_pings(socket: WebSocket, clock: Clock) -> None:
    """A page cannot see the protocol's own pings, so it sends any message and gets a pong."""
    rate = Rate(PINGS_A_MINUTE, 60, clock)
    while True:
        await _hear(socket)
        rate.spend(None)
        await socket.send_text('{"pong":true}')
