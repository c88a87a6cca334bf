"""One message to one push service. Importing this takes a while, so it waits until it is needed."""

import ssl
from typing import NamedTuple

import aiohttp
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid, b64urlencode
from pywebpush import WebPusher

from bricabrac.server.clock import Clock
from bricabrac.server.players.subscriptions import Subscription

PATIENCE_SECONDS = 10


class Answer(NamedTuple):
    status: int | None  # None if there was none
    retry_after: int = 0


class Sender:
    def __init__(self, secret: str, contact: str, clock: Clock) -> None:
        self._clock, self._tls = clock, ssl.create_default_context()
        self._vapid, self._contact = Vapid.from_raw(secret.encode()), contact
        self._vapid.conf["no-strict"] = True  # its check of a contact knows no ports or paths
        point = self._vapid.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.public_key: str = b64urlencode(point)

    async def send(
        self, to: Subscription, host: str, data: bytes, topic: str, seconds: int
    ) -> Answer:
        """The service holds it for some seconds, or until another with the same topic comes.

        pywebpush would follow redirects, so it only encrypts.
        """
        body = WebPusher(to.model_dump()).encode(data)["body"]
        headers = self._vapid.sign({"aud": f"https://{host}", "sub": self._contact})
        headers |= {"content-encoding": "aes128gcm", "urgency": "high"}
        headers |= {"ttl": str(seconds), "topic": topic}
        try:
            async with (
                self._clock.timeout(PATIENCE_SECONDS),
                aiohttp.ClientSession() as session,
                session.post(
                    to.endpoint, data=body, headers=headers, ssl=self._tls, allow_redirects=False
                ) as it,
            ):
                wait = it.headers.get("retry-after", "")
                return Answer(it.status, int(wait[:6]) if wait.isdecimal() else 0)
        except (aiohttp.ClientError, TimeoutError, ValueError):
            return Answer(None)
