import json
import subprocess
import sys

import pytest
from distributed import Client

from bricabrac import lab
from tests.support.callers import until
from tests.support.games import ROOT

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.mark.integration
def test_a_lost_worker_loses_no_game_and_counts_none_twice(tmp_path):
    def start(part, *flags):
        line = [sys.executable, "-m", f"distributed.cli.dask_{part}", *flags, *LOOPBACK]
        return subprocess.Popen(line, cwd=tmp_path, stderr=subprocess.DEVNULL)

    file, bot = tmp_path / "scheduler.json", tmp_path / "bot.py"
    processes = [start("scheduler", "--port", "0", "--scheduler-file", file)]
    try:
        address = json.loads(until(lambda: file.exists() and file.read_text()))["address"]
        processes += [start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with Client(address) as client:
            client.wait_for_workers(2)
        bot.write_text((ROOT / "examples" / "collector.py").read_text())
        run = ("klunker", [f"{bot}:Collector", "easy", "hard:20"], 150, "standard", 5)
        local, killed_at = lab.simulate(*run, workers=1), []
        here, there = (
            lab.rank("klunker", run[1], 40, seed=5, workers=1, scheduler=where).to_dict()
            for where in (None, address)
        )
        assert here["bots"] == there["bots"]

        def sabotage(done, _total):
            bot.unlink(missing_ok=True)  # workers on other machines do not have the file
            if done > 30 and not killed_at:
                processes[1].kill()
                killed_at.append(done)

        remote = lab.simulate(*run, scheduler=address, progress=sabotage)
        assert killed_at[0] < 150
        assert remote.to_dict() | {"seconds": 0} == local.to_dict() | {"seconds": 0}
    finally:
        for process in processes:
            process.kill()
            process.wait()
