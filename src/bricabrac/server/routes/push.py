"""Switching a device's push notifications on and off."""

import logging
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field
from typing_extensions import TypedDict

from bricabrac.server.players import devices
from bricabrac.server.players.subscriptions import Subscription, host_of, service_of
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes.callers import Admitted, Anyone
from bricabrac.server.routes.given import (
    TheConfig,
    ThePusher,
    TheStore,
)
from bricabrac.server.routes.guide import Tag

log = logging.getLogger("bricabrac")
router = APIRouter(prefix="/api/me/push", tags=[Tag.PLAYERS])


class PushFacts(TypedDict):
    key: Annotated[
        str, Field(description="The server's public VAPID key, with which a browser subscribes.")
    ]
    subscribed: Annotated[bool, Field(description="Whether this device gets notifications.")]


@router.get("", summary="Get the push settings")
async def facts(caller: Admitted, pusher: ThePusher) -> PushFacts:
    """Gives the key that a browser needs for Web Push, and tells whether this device subscribes.

    Needs a player's cookie.
    """
    subscribed = caller.require_player().pushes
    return {"key": (await pusher.sender()).public_key, "subscribed": subscribed}


@router.put("", status_code=204, summary="Switch notifications on")
async def subscribe(
    body: Subscription, caller: Admitted, store: TheStore, config: TheConfig
) -> None:
    """Stores a Web Push subscription for this device.

    Needs a player's cookie.

    - 422 unless `endpoint` is an HTTPS address at a push service that this server allows.
    """
    device = caller.require_player().device
    if not service_of(body.endpoint, config.push_hosts):
        if host := host_of(body.endpoint):
            log.info("A browser uses the push service %s, which BRICABRAC_PUSH_HOSTS lacks", host)
        raise Refusal(422, "push_service")
    await store.do(devices.change, device, push=body.model_dump_json())


@router.delete("", status_code=204, summary="Switch notifications off")
async def unsubscribe(caller: Anyone, store: TheStore) -> None:
    """Deletes this device's Web Push subscription.

    Needs a player's cookie, and works even on a closed server.
    """
    await store.do(devices.change, caller.require_player().device, push=None)
