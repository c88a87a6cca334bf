"""Where a device wants its notifications. The address comes from a user, and so is not trusted."""

import base64
import re
from typing import Annotated

from cryptography.hazmat.primitives.asymmetric import ec
from pydantic import AfterValidator, BaseModel, Field

# The push services of Chrome and its kin, Firefox, Safari and Edge.
PUSH_HOSTS = (
    "fcm.googleapis.com",
    "jmt17.google.com",
    "*.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
)
# This pattern is so strict that no URL parser can read another host in a match.
_ADDRESS = re.compile(r"https://((?:[a-z0-9-]+\.)*[a-z0-9-]+(?::[0-9]{1,5})?)/[!-~]*")


def host_of(endpoint: str) -> str:
    """The host of a push address, with any port. Empty unless the address is plain HTTPS."""
    found = _ADDRESS.fullmatch(endpoint)
    return found[1].removesuffix(":443") if found else ""


def service_of(endpoint: str, more_hosts: str) -> str | None:
    """The host of a push address, if notifications may be sent there."""
    host = host_of(endpoint)
    for known in (*PUSH_HOSTS, *filter(None, more_hosts.split(","))):
        if host == known or (known.startswith("*.") and host.endswith(known[1:])):
            return host
    return None


def decoded(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "===")


def _a_point(text: str) -> str:
    if len(point := decoded(text)) != 65:
        raise ValueError("p256dh must be a point of 65 bytes")
    ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    return text


def _a_secret(text: str) -> str:
    if len(decoded(text)) != 16:
        raise ValueError("auth must be 16 bytes")
    return text


_Base64 = Annotated[str, Field(max_length=100, pattern=r"^[A-Za-z0-9_-]+=*$")]


class PushKeys(BaseModel):
    p256dh: Annotated[_Base64, AfterValidator(_a_point)]
    auth: Annotated[_Base64, AfterValidator(_a_secret)]


class Subscription(BaseModel):
    """A browser's Web Push subscription, as `PushSubscription.toJSON()` gives it."""

    endpoint: str = Field(max_length=2000)
    keys: PushKeys
    language: str = Field(
        "en", pattern="^[a-z]{2}$", description="The language of the notifications: `en` or `de`."
    )
