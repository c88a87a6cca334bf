import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec

import pytest

from bricabrac.bots.network import NETWORK
from bricabrac.bots.weights import read_weights, weights_of
from bricabrac.games.klunker.bot import WEIGHTS
from bricabrac.games.registry import GAMES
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


def test_tuning_and_training_write_weights(tmp_path):
    if not find_spec("torch"):
        pytest.skip('training needs the large extra: pip install ".[train]"')
    out = tmp_path / "out.json"
    run("../training/tune.py", "klunker", "--generations", "1", "--deals", "1", "--out", out)
    tuned, shipped = read_weights(out, WEIGHTS), weights_of(GAMES["klunker"])
    assert 0 < abs(tuned.view(float) - shipped.view(float)).max() < 1
    flags = ["--games", "5", "--steps", "800", "--out", out]
    printed = run("../training/train_network.py", "klunker", *flags)
    losses = re.findall(r"loss (\S+), blind (\S+)", printed)
    assert [float(loss) < float(blind) for loss, blind in losses] == [True] * 6
    assert read_weights(out, NETWORK)["inner"].any()
