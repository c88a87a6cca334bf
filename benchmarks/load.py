"""A thousand tables and four thousand sockets on loopback. It stops by itself in a few minutes."""

import asyncio
import gc
import random
import resource
import sqlite3
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import aiohttp
import numpy as np
import psutil
from pydantic_core import from_json

from benchmarks import scale
from bricabrac.server.tables.seating import new_table_id
from tests.support.server import Server, play_out, until

SECONDS, CALLERS, PACE = 10, 16, 100  # PACE: moves a second while delays are measured
LIMITS = dict.fromkeys(["requests_per_minute", "tables_per_hour", "sockets_per_address"], 10**8)
Json = dict[str, Any]


@dataclass
class Table:
    id: str
    tokens: dict[int, str]
    turns: list[int] = field(default_factory=lambda: [0] * 4)
    states: dict[int, Json] = field(default_factory=dict)  # the last that each socket heard
    position: int = 0
    sent: tuple[int, float] = (0, 0)  # the last move's seat and time
    heard: asyncio.Event = field(default_factory=asyncio.Event)


class Crowd:
    def __init__(self, http: aiohttp.ClientSession) -> None:
        self.http = http
        self.delays: list[float] = []
        self.idle: asyncio.Queue[Table] = asyncio.Queue()

    async def call(self, path: str, body: Json | None = None, token: str | None = None) -> Any:
        headers = {"authorization": f"Bearer {token}"} if token else {}
        async with self.http.request(
            "POST" if body else "GET", path, json=body, headers=headers
        ) as answer:
            assert answer.ok, await answer.text()
            return from_json(await answer.read())

    async def open(self, number: int, rival: str = "human") -> Table:
        body = {
            "game": ("klunker", "fundstuecke")[number % 2],
            "name": "A",
            "seats": ["human"] + [rival] * 3,
        }
        seated = [await self.call("/api/tables", body)]
        id = seated[0]["table"]
        seated += [
            await self.call(f"/api/tables/{id}/join", {"name": "B"})
            for _ in range(3 * (rival == "human"))
        ]
        return Table(id, {entry["seat"]: entry["token"] for entry in seated})

    async def listen(self, table: Table, seat: int) -> None:
        async with self.http.ws_connect(f"/api/tables/{table.id}/live") as socket:
            await socket.send_json({"token": table.tokens[seat]})
            async for message in socket:
                state = from_json(message.data)
                if table.sent[1] and seat != table.sent[0]:
                    self.delays.append(time.perf_counter() - table.sent[1])
                table.states[seat] = {key: state[key] for key in ("position", "legal_moves")}
                table.heard.set()

    async def settle(self, table: Table) -> None:
        while sum(state["position"] >= table.position for state in table.states.values()) < 4:
            table.heard.clear()
            await asyncio.wait_for(table.heard.wait(), 60)

    async def move(self) -> None:
        """One move at the table that has waited longest, and its arrival at every socket."""
        table = await self.idle.get()
        seat = next(seat for seat, state in table.states.items() if state["legal_moves"])
        body = {
            "turn": table.turns[seat],
            "moves": [random.choice(table.states[seat]["legal_moves"])],
        }
        table.sent = seat, time.perf_counter()
        answer = await self.call(f"/api/tables/{table.id}/moves", body, table.tokens[seat])
        table.turns[seat], table.position = table.turns[seat] + 1, answer["position"]
        await self.settle(table)
        if answer["status"] == "playing":
            self.idle.put_nowait(table)

    async def face_hard_bots(self, number: int) -> None:
        while True:
            table = await self.open(number, "hard")
            path, token = f"/api/tables/{table.id}", table.tokens[0]
            while (state := await self.call(path, token=token))["status"] == "playing":
                if state["legal_moves"]:
                    await self.call(
                        f"{path}/moves",
                        {"turn": state["turn"], "moves": state["legal_moves"][-1:]},
                        token,
                    )
                else:
                    await asyncio.sleep(0.3)

    async def delay(self) -> str:
        self.delays.clear()
        async with asyncio.TaskGroup() as group:
            for _ in range(SECONDS * PACE):
                group.create_task(self.move())
                await asyncio.sleep(1 / PACE)
        return "median {:.1f} ms, 99th percentile {:.1f} ms".format(
            *1000 * np.percentile(self.delays, [50, 99])
        )


async def throughput(request: Callable[[], Awaitable[object]]) -> float:
    async def keep_calling() -> int:
        count = 0
        while time.perf_counter() < start + SECONDS:
            await request()
            count += 1
        return count

    start = time.perf_counter()
    counts = await asyncio.gather(*(keep_calling() for _ in range(CALLERS)))
    return sum(counts) / (time.perf_counter() - start)


def session(server: Server) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        server.url, connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=2)
    )


async def bare_rate(server: Server) -> float:
    async with session(server) as http:
        return await throughput(lambda: Crowd(http).call("/moves", {"turn": 0, "moves": ["done"]}))


async def under_load(server: Server, count: int, bare: float) -> None:
    async with session(server) as http:
        crowd = Crowd(http)
        tables, tasks = [await crowd.open(number) for number in range(count)], []
        for table in tables:
            tasks += [asyncio.create_task(crowd.listen(table, seat)) for seat in range(4)]
            await crowd.settle(table)
            crowd.idle.put_nowait(table)
        gc.freeze()  # this client's own pauses would count as the server's
        print(await crowd.call("/api/health"))
        moves = await throughput(crowd.move)
        print(f"{moves:.0f} moves a second; the bare route {bare:.0f}; ratio {moves / bare:.2f}")
        print(f"From a move to the other seats: {await crowd.delay()}")
        tasks += [asyncio.create_task(crowd.face_hard_bots(number)) for number in range(10)]
        await asyncio.sleep(2)
        print(f"With ten tables of hard bots: {await crowd.delay()}", flush=True)
        assert not any(task.done() for task in tasks), "a socket was lost"
        for task in tasks:
            task.cancel()
    server.kill()
    async with session(server.start()) as http:
        for table in tables:
            log = (await Crowd(http).call(f"/api/tables/{table.id}"))["view"]["log"]
            assert [sum(line[0] == str(seat) for line in log) for seat in range(4)] == table.turns
    print(f"All {sum(sum(table.turns) for table in tables)} moves are there after a kill")


def stock(server: Server, games: int) -> list[str]:
    """Copy the stored tables until there are this many, and give the ids of the finished ones."""
    with closing(sqlite3.connect(server.file)) as db, db:
        models = [id for (id,) in db.execute("SELECT id FROM tables ORDER BY number LIMIT 2")]
        ids = [
            new_table_id()
            for _ in range(games - db.execute("SELECT count(*) FROM tables").fetchone()[0])
        ]
        for number, id in enumerate(ids):
            db.execute("INSERT INTO tables (id) VALUES (?)", [id])
            db.execute(
                "INSERT INTO entries SELECT ?, position, data FROM entries WHERE table_id = ?",
                [id, models[number % 2]],
            )
    return ids


def with_history(server: Server, count: int) -> None:
    for game in ("klunker", "fundstuecke"):
        play_out([server.open(game, ["human"] + ["normal"] * 3)])
    for games in (count, 10 * count):
        server.kill()
        ids, start = stock(server, games), time.perf_counter()
        server.start(ready=False).http.get("/")
        started = time.perf_counter() - start
        until(lambda: server.health()["search"], 300)
        times = []
        for _ in range(50):
            for player in server.full_table("fundstuecke"):
                start = time.perf_counter()
                player.move("pick 1", turn=0)
                times.append(time.perf_counter() - start)
        print(
            f"{games} stored games: the page in {started:.1f} s, "
            f"a move in {1000 * np.median(times):.2f} ms"
        )
    memory, loaded = psutil.Process(server.process.pid).memory_info, ids[:500]
    before = memory().rss
    for id in loaded:
        server.http.get(f"/api/tables/{id}").raise_for_status()
    print(
        f"{(memory().rss - before) / len(loaded) / 1024:.0f} KB for each finished table;",
        server.health(),
    )
    until(lambda: not server.health()["tables_in_memory"], 120)
    print("Idle tables have left memory")


def main() -> None:
    count = int(1000 * scale(__doc__))
    with suppress(ValueError):
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (16384, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
        )
    with tempfile.TemporaryDirectory() as folder:
        yardstick = Server(
            f"{folder}/bare", command=[sys.executable, Path(__file__).with_name("bare.py")]
        )
        try:
            bare = asyncio.run(bare_rate(yardstick.start(ready=False)))
        finally:
            yardstick.kill()
        with Server(f"{folder}/load", **LIMITS) as server:
            until(lambda: server.health()["search"], 300)
            asyncio.run(under_load(server, count, bare))
        with Server(f"{folder}/history", idle_seconds=20, **LIMITS) as server:
            with_history(server, count)


if __name__ == "__main__":
    main()
