"""Asking for notifications on a device, and no longer."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field
from typing_extensions import TypedDict

from bricabrac.server.players import devices
from bricabrac.server.players.subscriptions import Subscription, service_of
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes.callers import Admitted, Anyone
from bricabrac.server.routes.given import (
    TheConfig,
    ThePusher,
    TheStore,
)

router = APIRouter(prefix="/api/me/push", tags=["Players"])


class PushFacts(TypedDict):
    key: Annotated[str, Field(description="The server's, to subscribe with.")]
    subscribed: bool


@router.get("")
async def facts(caller: Admitted, pusher: ThePusher) -> PushFacts:
    subscribed = caller.require_player().pushes
    return {"key": (await pusher.sender()).public_key, "subscribed": subscribed}


@router.put("", status_code=204)
async def subscribe(
    body: Subscription, caller: Admitted, store: TheStore, config: TheConfig
) -> None:
    """For this device. 422 unless the address is HTTPS, at a push service that the server knows."""
    device = caller.require_player().device
    if not service_of(body.endpoint, config.push_hosts):
        raise Refusal(422, "push_service")
    await store.do(devices.change, device, push=body.model_dump_json())


@router.delete("", status_code=204)
async def unsubscribe(caller: Anyone, store: TheStore) -> None:
    await store.do(devices.change, caller.require_player().device, push=None)
