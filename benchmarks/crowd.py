"""Many players with sockets, on loopback."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

import aiohttp
import numpy as np
from pydantic_core import from_json

from tests.support.server import ServerProcess

SECONDS, CALLERS, PACE = 10, 16, 100  # PACE: moves a second while delays are measured
LIMITS = dict.fromkeys(["requests_per_minute", "tables_per_hour", "sockets_per_address"], 10**8)
LIMITS["address_messages_per_minute"] = 10**8  # joining a table counts as a message
Json = dict[str, Any]


@dataclass
class Table:
    id: str
    tokens: dict[int, str]
    turns: list[int] = field(default_factory=lambda: [0] * 4)
    states: dict[int, Json] = field(default_factory=dict)  # the last state that each socket got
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

    async def gather(self, count: int) -> tuple[list[Table], list[asyncio.Task[None]]]:
        """Open tables of four, each seat with a socket."""
        tables, tasks = [await self.open(number) for number in range(count)], []
        for table in tables:
            tasks += [asyncio.create_task(self.listen(table, seat)) for seat in range(4)]
            await self.settle(table)
            self.idle.put_nowait(table)
        return tables, tasks

    async def settle(self, table: Table) -> None:
        while sum(state["position"] >= table.position for state in table.states.values()) < 4:
            table.heard.clear()
            await asyncio.wait_for(table.heard.wait(), 60)

    async def move(self) -> None:
        """Move at the table that has waited longest, and wait until all its sockets have heard."""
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


def session(server: ServerProcess) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        server.url, connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=2)
    )
