"""A real server in a process of its own, and callers of its API."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
from websockets.sync.client import connect

from tests.support.forking import MAIN, Forked

STUCK_HINTS = """
import threading
from bricabrac.server.jobs import hints
hints.hint = lambda *_, **__: print("stuck", flush=True) or threading.Event().wait()"""


def until(check, seconds=60):
    """Wait for something that must happen. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(0.02)
    return result


def patched(code):
    """The command, with some Python run before it."""
    return sys.executable, "-c", f"{code}\n{MAIN}"


class Server:
    forks = False  # the tests turn it on; benchmarks, and tests of starting and stopping, do not

    def __init__(self, folder, database=None, command=None, flags=(), **config):
        self.flags = [*map(str, flags)]
        self.folder, self.port, self.command = Path(folder), 0, command
        self.folder.mkdir(parents=True, exist_ok=True)
        self.file, self.log = self.folder / "tables.db", self.folder / "server.log"
        self.database = database or f"sqlite:///{self.file}"
        self.env = os.environ | {f"BRICABRAC_{k.upper()}": str(v) for k, v in config.items()}

    def start(self, ready=True):
        """A second start keeps the port."""
        flags = ["serve", "--no-browser", "--port", str(self.port), "--database", self.database]
        flags += self.flags
        self.log.write_text("")
        command = self.command or (sys.executable, "-m", "bricabrac")
        if self.forks and (self.command is None or "-c" in command):
            code = command[-1] if self.command else MAIN
            self.process = Forked(
                code, flags, (os.devnull, self.log, self.log), self.env, self.folder
            )
        else:
            with self.log.open("w") as log:
                self.process = subprocess.Popen(
                    [*command, *flags], stdout=log, stderr=log, env=self.env, cwd=self.folder
                )

        def address():
            assert self.process.poll() is None, self.log.read_text()
            return re.search(r"is at (http://(?:127.0.0.1|\[::1\]):(\d+))", self.log.read_text())

        found = until(address)
        self.url, self.port = found[1], int(found[2])
        self.http = httpx.Client(base_url=self.url, timeout=120, trust_env=False)
        if ready:
            until(lambda: self.health()["status"] == "ok", 300)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *_):
        self.kill()
        self.http.close()

    def health(self):
        return self.http.get("/api/health").json()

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


class Caller:
    def __init__(self, server, table, seat=None, token=None):
        self.server, self.table, self.seat, self.token = server, table, seat, token

    def call(self, method, path="", **body):
        headers = {"authorization": f"Bearer {self.token}"} if self.token else {}
        url = f"/api/tables/{self.table}{path}"
        return self.server.http.request(
            method, url, json=body if method != "GET" else None, headers=headers
        )

    def state(self):
        answer = self.call("GET")
        assert answer.status_code == 200, answer.text
        return answer.json()

    def join(self, name, **more):
        answer = self.spectator().call("POST", "/join", name=name, **more)
        assert answer.status_code == 200, answer.text
        return Caller(self.server, **answer.json())

    def branch(self, line, seat, name="Kim", **more):
        answer = self.call("POST", "/branch", line=line, seat=seat, name=name, **more)
        assert answer.status_code == 201, answer.text
        return Caller(self.server, **answer.json())

    def spectator(self):
        return Caller(self.server, self.table)

    def at(self, server):
        return Caller(server, self.table, self.seat, self.token)

    def move(self, *moves, turn=None):
        turn = self.state()["turn"] if turn is None else turn
        return self.call("POST", "/moves", turn=turn, moves=moves)

    @contextmanager
    def socket(self, **options):
        """Gives the socket, whose `hear(check)` is the first state to pass the check."""
        url = f"ws://127.0.0.1:{self.server.port}/api/tables/{self.table}/live"
        jar = "; ".join(f"{name}={key}" for name, key in self.server.http.cookies.items())
        options["additional_headers"] = {"cookie": jar} if jar else {}
        with connect(url, proxy=None, close_timeout=0.1, **options) as socket:

            def hear(check=lambda state: True):
                while not check(state := json.loads(socket.recv(60))):
                    pass
                return state

            socket.hear = hear
            socket.send(json.dumps({"token": self.token}))
            yield socket

    def story(self):
        with self.socket() as socket:
            return socket.hear()["story"]


def to_move(callers):
    return until(lambda: next((c for c in callers if c.state()["legal_moves"]), None))


def _is_stale(answer):
    return answer.status_code == 409 and answer.json()["phrase"]["say"] == "error.stale"


def play_out(callers):
    """Make each seat's last legal move until the game is over."""

    def step():
        for caller in callers:
            state = caller.state()
            while state["legal_moves"]:
                answer = caller.move(state["legal_moves"][-1], turn=state["turn"])
                if state["settings"]["auto_forced"] and _is_stale(answer):
                    answer = caller.call("GET")  # the server made a forced move first
                assert answer.status_code == 200, answer.text
                state = answer.json()
        return state if state["status"] == "over" else None

    return until(step, 180)


def at_the_safes(server, **more):
    """Three people at Klunker, of whom the first is to move."""
    players = server.full_table(**more)
    for caller in players:
        caller.move(caller.state()["legal_moves"][0], "done")
    return players
