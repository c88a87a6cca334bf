"""Sending one message to a push service.

This module is slow to import, so it is loaded on demand.
"""

import re
import ssl
from email.utils import parsedate_to_datetime
from typing import NamedTuple
from urllib.parse import urlsplit

import http_ece
import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid, b64urlencode

from bricabrac.server.clock import Clock
from bricabrac.server.config import Config
from bricabrac.server.players.subscriptions import Subscription, decoded

PATIENCE_SECONDS = 10
# The services refuse a signature for more than a day, and Apple wants few new ones.
SIGNED_FOR, RENEWED_AFTER = 12 * 3600, 6 * 3600
NO_CONTACT = "mailto:nobody@example.org"


class Answer(NamedTuple):
    status: int | None  # None if the service did not answer
    retry_after: float = 0


def contact_of(config: Config) -> str:
    """The contact that push services are given. Apple refuses a host that has no public name."""
    host = urlsplit(config.public_url or "").hostname or ""
    is_public = re.search(r"\.(?!(local|localhost|lan|internal)$)[a-z][a-z0-9-]*$", host)
    return config.push_contact or (f"https://{host}" if is_public else NO_CONTACT)


class Sender:
    def __init__(self, secret: str, contact: str, clock: Clock) -> None:
        self._clock, self._tls = clock, ssl.create_default_context()
        self._vapid, self._contact = Vapid.from_raw(secret.encode()), contact
        self._vapid.conf["no-strict"] = True  # its check of a contact knows no ports or paths
        self._signed: dict[str, tuple[float, dict[str, str]]] = {}  # when, and the headers
        point = self._vapid.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.public_key: str = b64urlencode(point)

    async def send(
        self, to: Subscription, host: str, data: bytes, topic: str, seconds: int
    ) -> Answer:
        """Send a message. The service keeps it for `seconds`, or until its `topic` is sent again.

        httpx follows no redirect, leaves the address as it is spelt, and heeds HTTPS_PROXY.
        """
        body = http_ece.encrypt(
            data,
            private_key=ec.generate_private_key(ec.SECP256R1()),
            dh=decoded(to.keys.p256dh),
            auth_secret=decoded(to.keys.auth),
        )
        headers = self._signature_for(host) | {"content-encoding": "aes128gcm", "urgency": "high"}
        headers |= {"ttl": str(seconds), "topic": topic}
        try:
            async with (
                self._clock.timeout(PATIENCE_SECONDS),
                httpx.AsyncClient(verify=self._tls, timeout=None) as client,
                client.stream("POST", to.endpoint, content=body, headers=headers) as it,
            ):
                return Answer(it.status_code, self._seconds_in(it.headers.get("retry-after", "")))
        except (httpx.HTTPError, httpx.InvalidURL, TimeoutError):
            return Answer(None)

    def _signature_for(self, host: str) -> dict[str, str]:
        now = self._clock.now()
        if host not in self._signed or abs(now - self._signed[host][0]) > RENEWED_AFTER:
            claims = {"aud": f"https://{host}", "sub": self._contact, "exp": int(now + SIGNED_FOR)}
            self._signed[host] = now, self._vapid.sign(claims)
        return self._signed[host][1]

    def _seconds_in(self, retry_after: str) -> float:
        """The wait that a Retry-After header asks for. The header has either seconds or a date."""
        if retry_after.isdecimal():
            return float(retry_after)
        try:
            return parsedate_to_datetime(retry_after).timestamp() - self._clock.now()
        except (ValueError, OverflowError):
            return 0
