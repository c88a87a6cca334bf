"""Kill servers at random moments, and check that no acknowledged move is lost or repeated.

With BRICABRAC_TEST_POSTGRES set to a database that it may fill, it also tries two processes there.
"""

import os
import tempfile

from benchmarks import scale
from tests.support.crashing import crash_test
from tests.support.server import Server

UNHURRIED = {"requests_per_minute": 10**7}

if __name__ == "__main__":
    kills = max(1, int(50 * scale(__doc__)))
    with tempfile.TemporaryDirectory() as folder:
        with Server(folder, **UNHURRIED) as alone:
            print(
                f"SQLite: {kills} kills, {crash_test([alone], kills)} moves, each there once",
                flush=True,
            )
        if url := os.environ.get("BRICABRAC_TEST_POSTGRES"):
            with (
                Server(f"{folder}/1", url, **UNHURRIED) as one,
                Server(f"{folder}/2", url, **UNHURRIED) as two,
            ):
                print(
                    f"PostgreSQL: {kills} kills,",
                    crash_test([one, two], kills),
                    "moves, each there once",
                )
