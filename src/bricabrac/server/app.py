"""The application, and running it on a port."""

import errno
import logging
import mimetypes
import socket
import threading
import webbrowser
from contextlib import suppress
from importlib.metadata import version

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from bricabrac.errors import BricabracError
from bricabrac.games.registry import GAMES
from bricabrac.paths import WEB
from bricabrac.server.config import Config
from bricabrac.server.guard import Guard, answer
from bricabrac.server.refusal import Refusal, refusal_of
from bricabrac.server.routes import coach, live, lobby, play, site
from bricabrac.server.services import Services
from bricabrac.server.storage import database
from bricabrac.text.phrases import LOCALES

DESCRIPTION = """A seat's token goes in `Authorization: Bearer`;
without one the caller is a spectator.
Every error has a `detail` that names the cause. The WebSocket `/api/tables/{table}/live` takes
`{"token": ...}` as its first message, and then sends the table's State at every change."""
log = logging.getLogger("bricabrac")


def create_app(services: Services) -> FastAPI:
    app = FastAPI(
        title="Bricabrac",
        description=DESCRIPTION,
        version=version("bricabrac"),
        docs_url=None,
        redoc_url=None,
        lifespan=lambda _: services.running(),
    )
    app.state.services = services
    for routes in (play, lobby, coach, live, site):
        app.include_router(routes.router)
    mimetypes.add_type("text/javascript", ".js")  # the Windows registry may say otherwise
    app.mount("/web/locales", GZipMiddleware(StaticFiles(directory=LOCALES)))
    for name, book in GAMES.items():
        texts = StaticFiles(directory=book.folder / "locales")
        app.mount(f"/web/games/{name}/locales", GZipMiddleware(texts))
    app.mount("/web", GZipMiddleware(StaticFiles(directory=WEB)))
    for error in (Refusal, BricabracError, RequestValidationError):
        app.add_exception_handler(error, _refuse)
    app.add_middleware(Guard, config=services.config)
    return app


async def _refuse(_request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]  # never its input, which may be a secret
        where = "body" if first["type"] == "json_invalid" else first["loc"][:2][-1]
        error = BricabracError(f"{where}: {first['msg'].removeprefix('Value error, ')}")
    if isinstance(error, BricabracError):
        error = refusal_of(error)
    assert isinstance(error, Refusal)
    return answer(error)


def serve(config: Config, open_browser: bool) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    log.setLevel(logging.INFO)
    _allow_many_sockets()
    with _listen(config.host, config.port) as listener:
        host, port = listener.getsockname()[:2]
        everywhere, loopback = host in ("0.0.0.0", "::"), host == "::1" or host.startswith("127.")
        url = _url("127.0.0.1" if host == "0.0.0.0" else "::1" if everywhere else host, port)
        shared = None if loopback else _url(_network_address(), port) if everywhere else url
        engine = database.connect(config.database)
        services = Services(config, engine, shared)
        print(f"Bricabrac is at {url}")
        if services.shared_url:
            print(f"Other devices can reach it at {services.shared_url}")
        else:
            print("Only this computer can reach it. For friends and phones, add --host 0.0.0.0")
        print(
            f"Tables are kept in {database.file_of(engine.url) or engine.url}. Ctrl-C stops.",
            flush=True,
        )
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        settings = uvicorn.Config(
            create_app(services),
            log_config=None,
            access_log=False,
            server_header=False,
            ws="websockets-sansio",
            ws_max_size=4096,
            ws_ping_interval=10,
            ws_ping_timeout=10,
            ws_per_message_deflate=False,  # it costs 300 KB a socket
            timeout_graceful_shutdown=3,
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(settings).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise BricabracError(
                f"port {port} is busy. If Bricabrac is running there already, use that one. "
                "Otherwise choose another --port."
            ) from None
        raise BricabracError(
            f"cannot listen on {host}, port {port}: {database.cause_of(error)}"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _network_address() -> str:
    """The address that this machine would send from. Connecting a UDP socket sends nothing."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe, suppress(OSError):
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return socket.gethostname()


def _allow_many_sockets() -> None:
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (max(soft, 65536 if hard < 0 else min(hard, 65536)), hard)
        )
