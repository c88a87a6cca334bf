"""The port that the server listens on, and the addresses that reach it."""

import asyncio
import errno
import socket
import sys
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar

from bricabrac.errors import BricabracError
from bricabrac.server.storage.database import cause_of

T = TypeVar("T")
NAME_SECONDS = 1


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=both
        )
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise BricabracError(
                f"port {port} is busy. If Bricabrac is running there already, use that one. "
                "Otherwise choose another --port."
            ) from None
        raise BricabracError(f"cannot listen on {host}, port {port}: {cause_of(error)}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Urls(NamedTuple):
    own: str  # for this computer
    shared: str | None = None  # for other devices, if they can reach the server
    # `shared` with a host name in place of the IP address. A phone's cookie for the name still
    # holds when the router changes the address.
    named: str | None = None


def urls_of(listener: socket.socket) -> Urls:
    host, port = listener.getsockname()[:2]
    if host == "::" and listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY):
        return Urls(_url("::1", port), _url(socket.gethostname(), port))
    if host in ("0.0.0.0", "::"):
        address, name = _network_address(), local_name()
        named = _url(name, port) if address in _addresses_of(name) else None
        return Urls(_url("::1" if host == "::" else "127.0.0.1", port), _url(address, port), named)
    loopback = host == "::1" or host.startswith("127.")
    return Urls(_url(host, port), None if loopback else _url(host, port))


def local_name() -> str:
    """The name under which this machine answers on a home network, if it runs mDNS."""
    return f"{socket.gethostname().partition('.')[0].lower()}.local"


def _addresses_of(name: str) -> list[str]:
    """The name's IP addresses, if they are found in a second.

    An unknown name can take far longer.
    """
    found: list[str] = []

    def look_up() -> None:
        with suppress(OSError, UnicodeError):
            found.extend(socket.gethostbyname_ex(name)[2])

    (thread := threading.Thread(target=look_up, daemon=True)).start()
    thread.join(NAME_SECONDS)
    return found


def new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":  # where the selector loop fails beyond 512 sockets
        proactor = asyncio.IocpProactor()
        proactor.accept = keep_accepting(proactor.accept)
        return asyncio.ProactorEventLoop(proactor)
    import uvloop

    return uvloop.new_event_loop()


def keep_accepting(
    accept: Callable[[socket.socket], Awaitable[T]],
) -> Callable[[socket.socket], asyncio.Task[T]]:
    """Retry a failed accept, since Windows' loop would close the listener (CPython's bug 93821).

    An accept can fail just because a phone hangs up at the wrong moment.
    """

    async def until_one_succeeds(listener: socket.socket) -> T:
        while True:
            try:
                return await accept(listener)
            except OSError:
                if listener.fileno() == -1:
                    raise
                await asyncio.sleep(0.01)

    return lambda listener: asyncio.create_task(until_one_succeeds(listener))


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _network_address() -> str:
    """The address that this machine would send from. Connecting a UDP socket sends nothing."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe, suppress(OSError):
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return socket.gethostname()


def allow_many_sockets() -> None:
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (max(soft, 65536 if hard < 0 else min(hard, 65536)), hard)
        )
