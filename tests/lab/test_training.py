"""The first steps of each way to make weights. They run here, to share what is compiled."""

import re
import sys
from importlib.util import find_spec

import numpy as np
import pytest

from bricabrac import BricabracError
from bricabrac.bots.expert.files import own_parts, read_parts
from bricabrac.bots.expert.networks import judge, new_networks, rate_moves
from bricabrac.bots.network import NETWORK
from bricabrac.bots.weights import read_weights, weights_of
from bricabrac.engine.kernel import rules
from bricabrac.engine.scratch import new_scratch
from bricabrac.games.klunker.bot import WEIGHTS
from bricabrac.games.registry import GAMES
from bricabrac.jit import compiled

THOROUGH = pytest.mark.thorough
NEEDED = 'training needs the large extra: pip install ".[train]"'
pytestmark = [pytest.mark.integration, pytest.mark.skipif(not find_spec("torch"), reason=NEEDED)]


@pytest.fixture
def train(capsys, monkeypatch):
    def run(module, *words):
        monkeypatch.setattr(sys, "argv", [module, *map(str, words)])
        __import__(f"training.{module}", fromlist=["main"]).main()
        return capsys.readouterr().out

    return run


def test_self_play_learns_saves_and_goes_on(train, tmp_path):
    book, flags = GAMES["klunker"], ["--tables", 32, "--width", 16, "--threads", 1]
    printed = train("self_play", "klunker", tmp_path, "--decisions", 1000, *flags)
    done = re.search(r"100%: ([\d,]+) decisions", printed)[1]
    first = read_parts(book, tmp_path)
    printed = train("self_play", "klunker", tmp_path, "--decisions", 4000, *flags)
    assert f"{done} decisions are done, of 4,000" in printed
    for before, after in zip(first, read_parts(book, tmp_path), strict=True):
        moved = abs(after["second.weights"] - before["second.weights"]).max()
        assert 0 < moved < 0.2
    with pytest.raises(BricabracError, match="klunker with --width 16 and without --exploit"):
        train("self_play", "fundstuecke", tmp_path)
    kept = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(BricabracError, match="blown up"):
        train("self_play", "klunker", tmp_path, "--decisions", 7000, "--rate", "inf", *flags)
    assert kept == {file: file.read_bytes() for file in tmp_path.iterdir()}
    (tmp_path / "checkpoint.pt").write_bytes(b"torn")
    with pytest.raises(BricabracError, match="damaged, or no checkpoint"):
        train("self_play", "klunker", tmp_path, *flags)


def test_a_run_widens_the_networks_that_it_starts_from(train, tmp_path):
    book = GAMES["klunker"]
    flags = ["--start", book.folder / "expert", "--tables", 32, "--threads", 1, "--decisions", 1]
    train("self_play", "klunker", tmp_path, "--width", 192, *flags)
    narrow, wide = own_parts(book)[0]["second.weights"], read_parts(book, tmp_path)[0]
    rows, columns = narrow.shape
    assert wide["second.weights"].shape == (192, 96)
    assert (wide["second.weights"][:rows, :columns] == narrow).all()
    assert not wide["second.weights"][rows:, :columns].any()
    assert "To begin anew" in train("self_play", "klunker", tmp_path, "--width", 192, *flags)
    with pytest.raises(BricabracError, match="cannot shrink"):
        train("self_play", "klunker", tmp_path, "--width", 16, *flags)


@compiled
def ask_networks(table, scratches, networks, chances):
    s, seat = table[0].state, table[0].mover
    judge(s, seat, True, scratches[0], networks[0], chances)
    rules.list_moves(s, scratches[0])
    rate_moves(s, seat, scratches[0], networks[0])


@pytest.mark.parametrize("game", ["klunker", pytest.param("fundstuecke", marks=THOROUGH)])
def test_the_compiled_networks_are_those_that_were_trained(game):
    from random import Random

    import torch

    from training.models import Policy, Value
    from training.stops import Stops
    from training.tables import WIDTH, Tables, lay_tables, stop_layout

    book, dice, parts = GAMES[game], Random(0), own_parts(GAMES[game])
    laid, stops = lay_tables(book, 64, dice, False)[32:], np.zeros(32, stop_layout(book))
    tables = Tables(book, laid, stops, dice)
    for _ in range(40):
        for part in tables.start_step(np.zeros(32, np.int64)):
            part.result()
    seen = Stops(torch.from_numpy(stops.view(np.int16).reshape(32, -1)), stops.dtype)
    policy, value = (model(seen, len(parts[0]["first.bias"])) for model in (Policy, Value))
    policy.adopt(parts[0])
    value.adopt(parts[1])
    with torch.no_grad():
        odds, shares = policy(seen)[0].numpy(), value(seen, seen.secrets).exp().numpy()
    networks = new_networks(book, policy.export(), value.export())
    scratch, chances = new_scratch(0), np.zeros(6)
    choices = np.flatnonzero((laid["count"] > 0) & (laid["count"] < WIDTH))
    assert len(choices) > 10
    for i in choices:
        ask_networks(laid[i : i + 1], scratch, networks, chances)
        count, players = laid["count"][i], stops["players"][i]
        assert np.ptp(scratch["weights"][0, :count] - odds[i, :count]) < 0.01
        in_order = chances[stops["seats"][i, :players]]
        assert in_order == pytest.approx(shares[i, 0, :players], abs=0.001)


@pytest.mark.parametrize(
    "way", [["tune", "--generations", 1], pytest.param(["imitate"], marks=THOROUGH)]
)
def test_the_heuristic_gets_new_weights(train, tmp_path, way):
    train(way[0], "klunker", *way[1:], "--seeds", 1, "--out", tmp_path / "out.json")
    made, shipped = read_weights(tmp_path / "out.json", WEIGHTS), weights_of(GAMES["klunker"])
    assert 0 < abs(made.view(float) - shipped.view(float)).mean() < 1


def test_hards_network_learns_who_wins(train, tmp_path):
    out = tmp_path / "out.json"
    printed = train("train_network", "klunker", "--games", 5, "--steps", 800, "--out", out)
    losses = re.findall(r"loss (\S+), blind (\S+)", printed)
    assert [float(loss) < float(blind) for loss, blind in losses] == [True] * 6
    assert read_weights(out, NETWORK)["inner"].any()
