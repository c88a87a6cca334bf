"""Kill servers at random moments, and check moves, results, ratings and notifications.

To also try two processes on PostgreSQL, set BRICABRAC_TEST_POSTGRES to a database that this
benchmark may fill.
"""

import os
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from benchmarks import scale
from tests.support.clocks import HastyClock
from tests.support.crashing import crash_test
from tests.support.push_service import PushService
from tests.support.server import ServerProcess

UNHURRIED = {"requests_per_minute": 10**7, "tables_per_hour": 10**7}


def measure(name: str, url: str | None, processes: int, kills: int) -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        service = stack.enter_context(PushService(folder))
        start = partial(ServerProcess, database=url, clock=HastyClock(), **UNHURRIED)
        servers = [stack.enter_context(start(folder / str(n))) for n in range(processes)]
        moves, results, pushes, repeats = crash_test(servers, service, kills)
    print(
        f"{name}, {kills} kills: {moves} moves and {results} results, each there once, with the "
        f"ratings of a rebuild; {pushes} notifications, none lost, {repeats} sent twice",
        flush=True,
    )


if __name__ == "__main__":
    count = max(1, int(50 * scale(__doc__)))
    measure("SQLite", None, 1, count)
    if address := os.environ.get("BRICABRAC_TEST_POSTGRES"):
        measure("PostgreSQL", address, 2, count)
