"""Running the application on a port."""

import asyncio
import logging
import os
import signal
import threading
import webbrowser
from collections.abc import Generator
from contextlib import contextmanager

import uvicorn

from bricabrac.errors import BricabracError
from bricabrac.server import greeting, network
from bricabrac.server.app import App, create_app
from bricabrac.server.clock import Clock
from bricabrac.server.config import Config
from bricabrac.server.extras import Extras

# With --host ::, a connection from 127.0.0.1 comes from ::ffff:127.0.0.1.
THIS_MACHINE = "127.0.0.1,::1,::ffff:127.0.0.1"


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
        urls = network.urls_of(listener)
        app = create_app(config, extras=extras, clock=clock, shared_url=urls.named or urls.shared)
        invitation = greeting.prepare(app.parts, urls.own)
        print("\n".join(greeting.greeting(app.parts, urls, invitation)), flush=True)
        if open_browser:
            # A closed server knows its host by a cookie, which holds for one address.
            first = invitation or (config.closed and app.parts.shared_url) or urls.own
            threading.Thread(target=webbrowser.open, args=[first], daemon=True).start()
        with asyncio.Runner(loop_factory=network.new_loop) as runner:
            runner.run(Server(app).serve([listener]))
    if failure := app.parts.compiler.failure:
        raise BricabracError(failure)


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
        ws_per_message_deflate=False,  # compression costs 300 KB a socket
        timeout_graceful_shutdown=3,
    )
