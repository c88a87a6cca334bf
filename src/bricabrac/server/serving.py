"""Running the application on a port."""

import asyncio
import logging
import os
import signal
import threading
import webbrowser
from collections.abc import Generator, Iterator
from contextlib import contextmanager

import uvicorn

from bricabrac.errors import BricabracError
from bricabrac.server import network
from bricabrac.server.app import App, create_app
from bricabrac.server.clock import Clock
from bricabrac.server.config import Config
from bricabrac.server.extras import Extras
from bricabrac.server.parts import Parts
from bricabrac.server.storage import database

THIS_MACHINE = "127.0.0.1,::1,::ffff:127.0.0.1"  # the last is how --host :: sees the first


class Server(uvicorn.Server):
    def __init__(self, app: App) -> None:
        super().__init__(_settings(app))
        app.parts.compiler.on_failure = self.stop

    def stop(self, *_: object) -> None:
        self.should_exit = True

    @contextmanager
    def capture_signals(self) -> Generator[None]:
        """Stopping takes seconds at most, so a second Ctrl-C need not cut it short."""
        for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
            if hasattr(signal, name) and threading.current_thread() is threading.main_thread():
                signal.signal(getattr(signal, name), self.stop)
        yield


def serve(config: Config, extras: Extras, open_browser: bool, clock: Clock | None = None) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("bricabrac").setLevel(logging.INFO)
    network.allow_many_sockets()
    with network.listen(config.host, config.port) as listener:
        url, shared_url = network.urls_of(listener)
        app = create_app(config, extras=extras, clock=clock, shared_url=shared_url)
        print("\n".join(_greeting(app.parts, url)), flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        with asyncio.Runner(loop_factory=network.new_loop) as runner:
            runner.run(Server(app).serve([listener]))
    if failure := app.parts.compiler.failure:
        raise BricabracError(failure)


def _greeting(parts: Parts, url: str) -> Iterator[str]:
    yield f"Bricabrac is at {url}"
    if parts.shared_url:
        yield f"Other devices can reach it at {parts.shared_url}"
    else:
        yield "Only this computer can reach it. For friends and phones, add --host 0.0.0.0"
    if parts.config.closed:
        yield "It is closed to all but invited people. To invite some, with this database:"
        yield f"  bricabrac players invite --public-url {parts.shared_url or url}"
    for bot in parts.extras.bots:
        yield f"The bot {bot.name} ({bot.file}) is offered in {' and '.join(bot.games)}"
    for edition in parts.extras.editions:
        yield f"The edition '{edition.name}' of {edition.game} is offered"
    yield f"Tables are kept in {database.describe(parts.store.engine.url)}. Ctrl-C stops."


def _settings(app: App) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        forwarded_allow_ips=os.environ.get("FORWARDED_ALLOW_IPS", THIS_MACHINE),
        ws="websockets-sansio",
        ws_max_size=4096,
        ws_ping_interval=10,
        ws_ping_timeout=10,
        ws_per_message_deflate=False,  # it costs 300 KB a socket
        timeout_graceful_shutdown=3,
    )
