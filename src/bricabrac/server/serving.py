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
from bricabrac.server import network
from bricabrac.server.app import create_app
from bricabrac.server.config import Config
from bricabrac.server.offers import Offers
from bricabrac.server.services import Services
from bricabrac.server.storage import database
from bricabrac.server.storage.backfill import backfill
from bricabrac.server.tables.loading import summarise

THIS_MACHINE = "127.0.0.1,::1,::ffff:127.0.0.1"  # the last is how --host :: sees the first


class _Server(uvicorn.Server):
    def stop(self, *_: object) -> None:
        self.should_exit = True

    @contextmanager
    def capture_signals(self) -> Generator[None]:
        """Stopping takes seconds at most, so a second Ctrl-C need not cut it short."""
        for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), self.stop)
        yield


def serve(config: Config, offers: Offers, open_browser: bool) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("bricabrac").setLevel(logging.INFO)
    network.allow_many_sockets()
    with network.listen(config.host, config.port) as listener:
        url, shared_url = network.urls_of(listener)
        engine = database.connect(config.database)
        with database.opening(engine.url):
            backfill(engine, summarise)
            services = Services(config, offers, engine, shared_url)
        print(f"Bricabrac is at {url}")
        if services.shared_url:
            print(f"Other devices can reach it at {services.shared_url}")
        else:
            print("Only this computer can reach it. For friends and phones, add --host 0.0.0.0")
        if config.closed:
            print("It is closed to all but invited people. To invite some, with this database:")
            print(f"  bricabrac players invite --public-url {services.shared_url or url}")
        for bot in offers.bots:
            print(f"The bot {bot.name} ({bot.file}) is offered in {' and '.join(bot.games)}")
        for edition in offers.editions:
            print(f"The edition '{edition.name}' of {edition.game} is offered")
        print(f"Tables are kept in {database.describe(engine.url)}. Ctrl-C stops.", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        server = _Server(_settings(services))
        services.on_failure = server.stop
        with asyncio.Runner(loop_factory=network.new_loop) as runner:
            runner.run(server.serve([listener]))
    if services.failure:
        raise BricabracError(services.failure)


def _settings(services: Services) -> uvicorn.Config:
    return uvicorn.Config(
        create_app(services),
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
