import runpy
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import bricabrac
from bricabrac.gymnasium import LearnerEnv
from tests.support.games import ROOT, positions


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


@pytest.mark.integration
def test_a_saved_bot_chooses_as_its_network_does(tmp_path):
    sb3 = pytest.importorskip("sb3_contrib", reason='needs the large extra: pip install ".[train]"')
    model = sb3.MaskablePPO("MlpPolicy", LearnerEnv("fundstuecke"), seed=1)
    runpy.run_path(ROOT / "examples" / "train.py")["save"](model, "fundstuecke", tmp_path / "a.py")
    bot, table = (
        bricabrac.make_bot(f"{tmp_path}/a.py:Trained"),
        bricabrac.new_game("fundstuecke", 4, seed=1),
    )
    for seat in positions(table):
        observation, mask = bricabrac.encode(view := table.view(seat))
        action, _ = model.predict(observation, action_masks=mask, deterministic=True)
        assert bot.choose(view) == bricabrac.actions("fundstuecke")[action]
