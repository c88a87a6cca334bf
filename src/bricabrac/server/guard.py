"""What every request must pass: its host, its origin, its rate and its size."""

import asyncio
import ipaddress
import socket
from contextlib import suppress
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bricabrac.engine import recording
from bricabrac.errors import BricabracError
from bricabrac.server.config import MAX_BODY, Config, as_sent
from bricabrac.server.limits import Rate
from bricabrac.server.network import local_name
from bricabrac.server.refusal import Refusal, refusal_of

SAFE_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' data:; object-src 'none'; "
        b"base-uri 'self'; form-action 'none'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
]


def address_of(scope: Scope) -> str:
    return str((scope.get("client") or [""])[0]).removeprefix("::ffff:")


def header_of(scope: Scope, name: bytes) -> str | None:
    for key, value in scope["headers"]:
        if key == name:
            return str(value, "latin-1")
    return None


def answer(error: Refusal | BricabracError) -> JSONResponse:
    refusal = error if isinstance(error, Refusal) else refusal_of(error)
    extra = {
        401: {"www-authenticate": "Bearer"},
        429: {"retry-after": "2"},
        503: {"retry-after": "2"},
    }
    return JSONResponse(refusal.body, refusal.status, extra.get(refusal.status))


class Guard:
    def __init__(self, app: ASGIApp, config: Config, rate: Rate) -> None:
        self._app, self._rate = app, rate
        self._public = urlsplit((config.public_url or "").lower())
        names = ["localhost", config.host, *config.allowed_hosts.split(",")]
        with suppress(ValueError):
            names += [as_sent(socket.gethostname()), as_sent(local_name())]
        self._names = {*names, self._public.hostname or ""}
        self._check_names = lru_cache(64)(self._check_any_names)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        is_http, answering = scope["type"] == "http", False

        async def send_safely(message: Message) -> None:
            nonlocal answering
            if message["type"] == "http.response.start":
                answering = True
                caching = "no-store" if "/api/" in scope["path"] else "no-cache"
                message["headers"] = [*message["headers"], *SAFE_HEADERS]
                MutableHeaders(scope=message).setdefault("cache-control", caching)
            await send(message)

        try:
            self._check_names(
                (header_of(scope, b"host") or "").lower(), header_of(scope, b"origin")
            )
            self._rate.spend(address_of(scope))
            if is_http:
                limit = recording.MAX_BYTES if scope["path"].endswith("/api/records") else MAX_BODY
                receive = await _read_ahead(receive, header_of(scope, b"content-length"), limit)
            await self._app(scope, receive, send_safely if is_http else send)
        except ClientDisconnect:
            pass  # nobody is left to answer
        except asyncio.CancelledError:  # uvicorn's way to end a request when the server stops
            if is_http and not answering:
                await answer(Refusal(503, "stopping"))(scope, receive, send_safely)
        except Refusal as refusal:
            if is_http:
                return await answer(refusal)(scope, receive, send_safely)
            await send({"type": "websocket.close", "code": 1008})
        return None

    def _check_any_names(self, host: str, origin: str | None) -> None:
        """Refuse an unknown Host or Origin. Another site's name may point at this machine."""
        try:
            name = urlsplit(f"//{host}").hostname or "?"
            if name not in self._names:
                ipaddress.ip_address(name)
        except ValueError:
            raise Refusal(400, "host") from None
        site = (origin or "").lower().partition("://")[2] or "?"
        if origin is not None and site not in (host, self._public.netloc):
            raise Refusal(403, "origin")


async def _read_ahead(receive: Receive, declared: str | None, limit: int) -> Receive:
    """Read the whole body, unless it is too large, and hand it on."""
    if declared and declared.isdecimal() and int(declared[:20]) > limit:
        raise Refusal(413, "too_large", n=limit // 1024)
    body, more = bytearray(), True
    while more:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        body += message.get("body", b"")
        more = message.get("more_body", False)
        if len(body) > limit:
            raise Refusal(413, "too_large", n=limit // 1024)
    return receiving_again({"type": "http.request", "body": bytes(body)}, receive)


def receiving_again(message: Message, receive: Receive) -> Receive:
    unread = [message]

    async def again() -> Message:
        return unread.pop() if unread else await receive()

    return again
