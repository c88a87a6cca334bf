"""Servers on loopback: in a thread of the test's process, or in a process that can be killed."""

import asyncio
import logging
import os
import re
import subprocess
import threading
from functools import partial
from pathlib import Path

import httpx

from bricabrac.bots.players import built_in_bot
from bricabrac.engine.game import unpredictable
from bricabrac.server import network, serving
from bricabrac.server.app import create_app
from bricabrac.server.chores import chores_of
from bricabrac.server.config import Config
from bricabrac.server.extras import Extras
from bricabrac.server.tables.turn_clocks import BEAT_SECONDS
from tests.support.callers import Caller, until
from tests.support.clocks import FakeClock
from tests.support.forking import Forked, main

COACH_EFFORT = 0.05
# For a server that many tests share.
UNLIMITED = {"tables_per_hour": 10**6} | {
    f"{what}_per_minute": 10**6 for what in ("requests", "searches", "trials", "address_messages")
}


class _Site:
    """What both kinds of server share. A restarted server keeps its port."""

    def __init__(self, folder, database):
        self.folder, self.port = Path(folder), 0
        self.folder.mkdir(parents=True, exist_ok=True)
        self.file, self.log = self.folder / "tables.db", self.folder / "server.log"
        self.database = database or f"sqlite:///{self.file}"

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        self.http.close()

    def _connect(self, url, ready):
        self.url, self.port = url, int(url.rpartition(":")[2])
        # It is plain HTTP, and loading certificates is slow.
        self.http = httpx.Client(base_url=url, timeout=120, trust_env=False, verify=False)
        if ready:
            until(lambda: self.health()["status"] == "ok", 300)
        return self

    def health(self):
        return self.http.get("/api/health").json()

    def everything_on_disk(self):
        """The bytes of all the server's files.

        Another process reads them, since closing a file here would end SQLite's locks on it.
        """
        files = [file for file in self.folder.rglob("*") if file.is_file()]
        return subprocess.run(["cat", *files], capture_output=True, check=False).stdout

    def open(self, game="klunker", seats=("human",) * 3, **more):
        body = {"game": game, "name": "Host", "seats": list(seats), **more}
        answer = self.http.post("/api/tables", json=body)
        assert answer.status_code == 201, answer.text
        return Caller(self, **answer.json())

    def full_table(self, game="klunker", seats=("human",) * 3, **more):
        """The human players, by seat."""
        host = self.open(game, seats, **more)
        guests = [host.join(f"Guest {i}") for i in range(1, seats.count("human"))]
        return sorted([host, *guests], key=lambda caller: caller.seat)

    def upload(self, data):
        answer = self.http.post("/api/records", content=data)
        assert answer.status_code == 201, answer.text
        return Caller(self, answer.json()["table"])


class Server(_Site):
    """A server in a thread of this process. Unless it is given a clock, its time stands still."""

    def __init__(
        self,
        folder,
        database=None,
        *,
        extras=None,
        clock=None,
        draws=unpredictable,
        bots=built_in_bot,
        **config,
    ):
        super().__init__(folder, database)
        self.extras, self.clock = extras, clock or FakeClock()
        self._given = {"draws": draws, "bots": bots, "clock": self.clock}
        self._config = Config(database=self.database, **{"coach_effort": COACH_EFFORT} | config)

    def start(self, ready=True):
        listener = network.listen(self._config.host, self.port)
        url = network.urls_of(listener)[0].rstrip("/")
        app = create_app(self._config, extras=self.extras, **self._given)
        self.parts, self._server, self._loop = app.parts, serving.Server(app), network.new_loop()
        self._thread = threading.Thread(target=self._serve, args=[listener], daemon=True)
        self._thread.start()
        return self._connect(url, ready)

    def _serve(self, listener):
        lines, own = logging.FileHandler(self.log, "w"), threading.get_ident()
        lines.addFilter(lambda record: record.thread == own)
        logging.getLogger("bricabrac").setLevel(logging.INFO)
        logging.getLogger().addHandler(lines)
        with listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._server.serve([listener]))
        logging.getLogger().removeHandler(lines)
        lines.close()

    def kill(self):
        """A server writes nothing as it stops, so the database is as a kill would leave it."""
        self._server.stop()
        self._thread.join(60)
        assert not self._thread.is_alive(), "the server did not stop"

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(60)

    def do_chores(self):
        for chore in chores_of(self.parts):
            self.run(chore())

    def wait(self, seconds):
        """Let time pass in steps, so that the server does not take it for downtime.

        Each step waits for the pushes under way, which would otherwise time out and be repeated.
        """
        while seconds > 0:
            until(lambda: not self.parts.pusher.under_way)
            self.clock.advance(seconds=min(seconds, BEAT_SECONDS))
            self.do_chores()
            seconds -= BEAT_SECONDS


class ServerProcess(_Site):
    """`bricabrac serve`, forked unless a `command` is given. With a `clock`, it takes no flags."""

    def __init__(self, folder, database=None, *, command=None, flags=(), clock=None, **config):
        super().__init__(folder, database)
        self.command, self.flags, self.clock = command, [*map(str, flags)], clock
        self.env = os.environ | {f"BRICABRAC_{k.upper()}": str(v) for k, v in config.items()}

    def start(self, ready=True):
        flags = ["serve", "--no-browser", "--port", str(self.port), "--database", self.database]
        self.log.write_text("")
        if self.command:
            with self.log.open("w") as log:
                line = [*self.command, *flags, *self.flags]
                self.process = subprocess.Popen(
                    line, stdout=log, stderr=log, env=self.env, cwd=self.folder
                )
        else:
            job = partial(main, [*flags, *self.flags])
            if self.clock:
                job = partial(_serve_by, self.clock, port=self.port, database=self.database)
            self.process = Forked(job, (os.devnull, self.log, self.log), self.env, self.folder)

        def address():
            assert self.process.poll() is None, self.log.read_text()
            return re.search(r"is at (http://(?:127.0.0.1|\[::1\]):\d+)", self.log.read_text())

        return self._connect(until(address)[1], ready)

    def kill(self):
        self.process.kill()
        self.process.wait()


def _serve_by(clock, **config):
    serving.serve(Config(**config), Extras(), False, clock)
