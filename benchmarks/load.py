"""A thousand tables and four thousand sockets on loopback. It stops by itself in a few minutes."""

import asyncio
import gc
import json
import resource
import sqlite3
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import pairwise
from pathlib import Path
from statistics import median

import numpy as np
import psutil

from benchmarks import scale
from benchmarks.crowd import LIMITS, Crowd, session, throughput
from bricabrac.server.keys import new_id
from tests.support.callers import Caller, play_out, until
from tests.support.server import ServerProcess


async def bare_rate(server: ServerProcess) -> float:
    async with session(server) as http:
        return await throughput(lambda: Crowd(http).call("/moves", {"turn": 0, "moves": ["done"]}))


async def under_load(server: ServerProcess, count: int, bare: float) -> None:
    async with session(server) as http:
        crowd = Crowd(http)
        tables, tasks = await crowd.gather(count)
        gc.freeze()  # this client's own pauses would count as the server's
        print(await crowd.call("/api/health"))
        cpu = psutil.Process(server.process.pid).cpu_times
        spent, made = sum(cpu()[:2]), sum(sum(table.turns) for table in tables)
        moves = await throughput(crowd.move)
        spent, made = sum(cpu()[:2]) - spent, sum(sum(table.turns) for table in tables) - made
        print(f"{1000 * spent / made:.2f} ms of the server's CPU for a move")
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


def against_experts(server: ServerProcess, count: int) -> None:
    """Play `count` whole games at once against `expert`, and print how long the bots' turns take.

    A bot's turn lasts from the table's previous entry to the bot's own.
    """
    games = [("klunker", "fundstuecke")[number % 2] for number in range(count)]
    seats, start = [server.open(game, ["human", *["expert"] * 3]) for game in games], time.time()
    with ThreadPoolExecutor(count) as pool:
        ends = [*pool.map(_play_patiently, seats)]
    with closing(sqlite3.connect(server.file)) as db:
        rows = db.execute("SELECT data FROM entries ORDER BY table_id, position")
        entries = [json.loads(data) for (data,) in rows]
    waits = [new["at"] - last["at"] for last, new in pairwise(entries) if new.get("by") == "bot"]
    print(
        f"{count} tables of three expert, in {time.time() - start:.0f} s: "
        f"{len(waits)} bot turns, median {median(waits):.2f} s, longest {max(waits):.2f} s. "
        f"{sum(not end['unrated'] for end in ends)} games count"
    )


def _play_patiently(seat: Caller) -> dict[str, object]:
    with seat.socket() as socket:
        while (state := json.loads(socket.recv(600)))["status"] != "over":
            if state["legal_moves"]:
                seat.move(state["legal_moves"][-1], turn=state["turn"]).raise_for_status()
    return dict(state)


def stock(server: ServerProcess, games: int) -> list[str]:
    """Copy stored tables until there are `games` tables, and return the ids of the copies."""
    with closing(sqlite3.connect(server.file)) as db, db:
        models = [id for (id,) in db.execute("SELECT id FROM tables ORDER BY number LIMIT 2")]
        ids = [
            new_id() for _ in range(games - db.execute("SELECT count(*) FROM tables").fetchone()[0])
        ]
        for number, id in enumerate(ids):
            db.execute("INSERT INTO tables (id, status) VALUES (?, 'over')", [id])
            db.execute(
                "INSERT INTO entries SELECT ?, position, data FROM entries WHERE table_id = ?",
                [id, models[number % 2]],
            )
    return ids


def with_history(server: ServerProcess, count: int) -> None:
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
        yardstick = ServerProcess(
            f"{folder}/bare", command=[sys.executable, Path(__file__).with_name("bare.py")]
        )
        try:
            bare = asyncio.run(bare_rate(yardstick.start(ready=False)))
        finally:
            yardstick.kill()
        with ServerProcess(f"{folder}/load", **LIMITS) as server:
            until(lambda: server.health()["search"], 300)
            asyncio.run(under_load(server, count, bare))
        with ServerProcess(f"{folder}/experts", **LIMITS) as server:
            against_experts(server, 15)
        with ServerProcess(f"{folder}/history", idle_seconds=20, **LIMITS) as server:
            with_history(server, count)


if __name__ == "__main__":
    main()
