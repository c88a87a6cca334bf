import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec

import pytest

from tests.support.games import ROOT


def run(example, *arguments):
    line = [sys.executable, ROOT / "examples" / example, *arguments]
    return subprocess.run(line, capture_output=True, text=True, check=True, timeout=400).stdout


def test_the_visitor_plays_a_live_table_to_its_end(server):
    host = server.open(seats=["human", "human", "human", "easy"])
    host.call("PUT", f"/seats/{host.state()['players'].index(None)}", kind="human")
    host.call("PUT", f"/seats/{host.seat}", kind="easy")
    link = f"{server.url}/t/{host.table}"
    with ThreadPoolExecutor(2) as pool:
        printed = set(pool.map(run, ["visitor.py"] * 2, [link] * 2))
    assert printed == {f"Final scores: {host.spectator().state()['scores']}\n"}


def test_training_takes_its_first_steps():
    if not find_spec("sb3_contrib"):
        pytest.skip('training needs the large extra: pip install ".[train]"')
    assert "against three random bots" in run("train.py", "--steps", "2048", "--games", "20")
