"""Asking for notifications on a device, and no longer."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field
from typing_extensions import TypedDict

from bricabrac.server.players import devices
from bricabrac.server.players.subscriptions import Subscription, service_of
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes.calls import Knock, Visit

router = APIRouter(prefix="/api/me/push", tags=["Players"])


class PushFacts(TypedDict):
    key: Annotated[str, Field(description="The server's, to subscribe with.")]
    subscribed: bool


@router.get("")
async def facts(call: Visit) -> PushFacts:
    subscribed = call.who.pushes
    return {"key": (await call.services.pusher.sender()).public_key, "subscribed": subscribed}


@router.put("", status_code=204)
async def subscribe(body: Subscription, call: Visit) -> None:
    """For this device. 422 unless the address is HTTPS, at a push service that the server knows."""
    device = call.who.device
    if not service_of(body.endpoint, call.services.config.push_hosts):
        raise Refusal(422, "push_service")
    await call.store.do(devices.change, device, push=body.model_dump_json())


@router.delete("", status_code=204)
async def unsubscribe(call: Knock) -> None:
    await call.store.do(devices.change, call.who.device, push=None)
