"""Callers of a server's API."""

import json
import time
from contextlib import contextmanager

from websockets.sync.client import connect


def until(check, seconds=60):
    """Wait for `check` to give a true value. The time limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(0.02)
    return result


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
        """Gives the socket. Its `hear(check)` waits for the next state that passes the check."""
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


def play_out(callers, meanwhile=lambda: None):
    """Make each seat's last legal move until the game is over."""

    def step():
        meanwhile()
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
    """Three people at Klunker, at the start of the safes phase. The first person is to move."""
    players = server.full_table(**more)
    for caller in players:
        caller.move(caller.state()["legal_moves"][0], "done")
    return players
