"""Whether heavy requests hold up the opening of a table, a move or a bot."""

import json
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import httpx
import numpy as np
from pydantic_core import to_json

import bricabrac
from benchmarks import scale
from benchmarks.crowd import LIMITS
from bricabrac.coach.replay import frames_of
from bricabrac.engine.game import match_of
from bricabrac.games.klunker.state import KIND_NAMES
from tests.support.callers import Caller, play_out, until
from tests.support.games import finished
from tests.support.server import ServerProcess

LONG = {"base": "standard", "payouts": [1] * 4, "cards": dict.fromkeys(KIND_NAMES, 50)}
Request = Callable[[], httpx.Response]


def long_game(seed: int) -> bricabrac.Game:
    return finished(bricabrac.new_game("klunker", 4, LONG, seed), "normal", seed)


def timed(work: Callable[..., Any], *arguments: object) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def probe(server: ServerProcess) -> tuple[float, float]:
    """Seconds to open a table, and to move there."""
    opening, me = timed(server.open, "fundstuecke", ["human", "easy", "easy"])
    moving, _ = timed(partial(me.move, "pick 1", turn=0))
    time.sleep(0.02)
    return opening, moving


def beside(server: ServerProcess, label: str, requests: Sequence[Request]) -> None:
    idle, busy = np.median([probe(server) for _ in range(40)], axis=0), []
    with ThreadPoolExecutor(len(requests)) as pool:
        start, asked = time.perf_counter(), [pool.submit(request) for request in requests]
        while not busy or not all(answer.done() for answer in asked):
            busy.append(probe(server))
        seconds = time.perf_counter() - start
    served = sum(answer.result().is_success for answer in asked)
    print(f"{label}: {served} of {len(asked)} served in {seconds:.1f} s; {len(busy)} probes")
    for name, alone, times in zip(("opening", "a move"), idle, np.transpose(busy), strict=True):
        usual, worst = np.median(times) / alone, max(times) / alone
        print(f"  {name}: {1000 * alone:.1f} ms idle; median {usual:.1f}x, worst {worst:.1f}x")


def reviewed(table: Caller) -> httpx.Response:
    while (answer := table.call("POST", "/reviews/0")).is_success and not answer.json()["review"]:
        time.sleep(0.4)  # as the page does
    return answer


def main() -> None:
    crowd = max(1, int(30 * scale(__doc__)))
    games = [long_game(seed) for seed in range(9)]
    for share in (4, 2, 1):
        match = match_of(games[0]).rewound(len(games[0].log) // share)
        seconds, frames = min((timed(frames_of, match) for _ in range(3)), key=lambda run: run[0])
        size = len(to_json(frames)) // 1024
        print(f"A replay of {len(match.steps)} lines: {1000 * seconds:.0f} ms, {size} KB")
    records = [json.dumps(game.record()) for game in games]
    with tempfile.TemporaryDirectory() as folder, ServerProcess(folder, **LIMITS) as server:
        until(lambda: server.health()["search"], 300)
        post = server.http.post
        first, *others = [server.upload(record) for record in records]
        for label, tables in (("Eight long replays", others), ("One long replay", [first] * 8)):
            beside(server, label, [partial(table.call, "GET", "/replay") for table in tables])
        beside(server, "Uploads", [partial(post, "/api/records", content=r) for r in records])
        links = [{"text": f"{n} " + "x" * 590} for n in range(crowd)]
        beside(server, "QR codes", [partial(post, "/api/qr", json=link) for link in links])
        people = [server.full_table(hints=True)[0] for _ in range(crowd)]
        beside(server, "Hints", [partial(person.call, "POST", "/hint") for person in people])
        usual = [
            finished(bricabrac.new_game("fundstuecke", 4, seed=s)).record() for s in range(crowd)
        ]
        reviews = [partial(reviewed, server.upload(json.dumps(record))) for record in usual]
        with ThreadPoolExecutor(1) as thread:
            me = server.open("klunker", ["human", "hard", "hard"])
            playing = thread.submit(play_out, [me])
            beside(server, "Reviews, and a game against hard", reviews)
            playing.result()


if __name__ == "__main__":
    main()
