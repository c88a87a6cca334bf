"""This checkout against the last release, in turns: the server's CPU, and the engine's pace."""

import asyncio
import itertools
import os
import subprocess
import sys
import tempfile
from contextlib import AsyncExitStack, ExitStack
from functools import partial
from pathlib import Path
from subprocess import PIPE

import numpy as np
import psutil

from benchmarks import scale
from benchmarks.crowd import LIMITS, Crowd, session
from benchmarks.engine import WORKS
from tests.support.games import ROOT
from tests.support.server import Server, until

RELEASE = "4bc61d2"
TABLES, MOVES = 100, 640  # moves in one turn
Rates = list[float]
# The release did not install these, and uvicorn would take them up by itself.
AS_RELEASED = """
import sys
sys.modules["uvloop"] = sys.modules["httptools"] = None
from bricabrac.cli import main
main()
"""


def cpu_seconds(server: Server) -> float:
    main = psutil.Process(server.process.pid)
    return sum(sum(process.cpu_times()[:2]) for process in [main, *main.children(recursive=True)])


async def moves_for_a_cpu_second(servers: list[Server], callers: int, turns: int) -> list[Rates]:
    """Each move is heard by four sockets. Turns are short, since a shared machine's pace drifts."""

    async def keep_moving(crowd: Crowd) -> None:
        for _ in range(MOVES // callers):
            await crowd.move()

    async with AsyncExitStack() as stack:
        crowds = [Crowd(await stack.enter_async_context(session(server))) for server in servers]
        sockets = [socket for crowd in crowds for socket in (await crowd.gather(TABLES))[1]]
        rates: list[Rates] = [[] for _ in servers]
        for _, place in itertools.product(range(turns), range(len(servers))):
            before = cpu_seconds(servers[place])
            await asyncio.gather(*(keep_moving(crowds[place]) for _ in range(callers)))
            rates[place].append(MOVES / (cpu_seconds(servers[place]) - before))
        for socket in sockets:
            socket.cancel()
    return rates


def compare_servers(old: Path, new: Path, turns: int) -> None:
    plain = ["-m", "bricabrac"]
    setups = {"as released": (old, ["-c", AS_RELEASED]), "with today's libraries": (old, plain)}
    with ExitStack() as stack:
        servers = []
        for source, launch in [*setups.values(), (new, plain)]:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            server = Server(folder, command=[sys.executable, *launch], **LIMITS)
            server.env["PYTHONPATH"] = str(source)
            servers.append(stack.enter_context(server))
            until(lambda: servers[-1].health()["search"], 300)
        for callers in (16, 1):
            *theirs, ours = asyncio.run(moves_for_a_cpu_second(servers, callers, turns))
            for label, rates in zip(setups, theirs, strict=True):
                compare(f"moves for a second of CPU, {callers} at a time, {label}", rates, ours)


def compare_engines(old: Path, new: Path, turns: int) -> None:
    def rate(process: subprocess.Popen[str], work: str) -> float:
        assert process.stdout
        print(work, file=process.stdin, flush=True)
        return float(process.stdout.readline())

    line, pipes = [sys.executable, "-m", "benchmarks.engine"], {"stdin": PIPE, "stdout": PIPE}
    start = partial(subprocess.Popen, line, text=True, **pipes)
    with (
        start(env=os.environ | {"PYTHONPATH": str(old)}) as theirs,
        start(env=os.environ | {"PYTHONPATH": str(new)}) as ours,
    ):
        for work in [f"{name}, {label}" for label in WORKS for name in ("klunker", "fundstuecke")]:
            _, *rates = [(rate(theirs, work), rate(ours, work)) for _ in range(1 + turns)]
            compare(work, *map(list, zip(*rates, strict=True)))


def compare(label: str, theirs: Rates, ours: Rates) -> None:
    ratios = np.percentile(np.divide(ours, theirs), [50, 25, 75])
    print(
        f"{label}: {np.median(theirs):,.0f}, and now {np.median(ours):,.0f};",
        "{:.2f}x (quartiles {:.2f} and {:.2f})".format(*ratios),
        flush=True,
    )


def main() -> None:
    turns = max(1, int(12 * scale(__doc__)))
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=ROOT)
        subprocess.run(["tar", "-xC", folder], input=archive, check=True)
        old, new = Path(folder) / "src", ROOT / "src"
        compare_servers(old, new, turns)
        compare_engines(old, new, 3 * turns)


if __name__ == "__main__":
    main()
