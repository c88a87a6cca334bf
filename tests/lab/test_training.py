"""The first steps of each way to make weights. They run here, to share what is compiled."""

import re
import sys
from importlib.util import find_spec
from random import Random

import numpy as np
import pytest

from bricabrac import BricabracError, new_game
from bricabrac.bots.expert.files import own_parts, read_parts
from bricabrac.bots.expert.inputs import game_expert
from bricabrac.bots.expert.networks import judge, new_networks, rate_moves
from bricabrac.bots.network import NETWORK
from bricabrac.bots.weights import read_weights, weights_of
from bricabrac.engine.game import match_of
from bricabrac.engine.kernel import rules
from bricabrac.engine.scratch import new_scratch
from bricabrac.games.klunker.bot import WEIGHTS
from bricabrac.games.registry import GAMES
from bricabrac.jit import compiled, layout
from bricabrac.server.players.ladder import Finish, Ladder, Result
from tests.support.games import positions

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


SMALL = "--batch", 32, "--threads", 1


def test_self_play_learns_saves_and_goes_on(train, tmp_path):
    book, flags = GAMES["klunker"], ["--width", 16, *SMALL]
    printed = train("self_play", "klunker", tmp_path, "--games", 1, *flags)
    done = re.search(r"100%: ([\d,]+) games", printed)[1]
    first = read_parts(book, tmp_path)
    printed = train("self_play", "klunker", tmp_path, "--games", 100, *flags)
    assert f"{done} games are done, of 100" in printed
    for before, after in zip(first, read_parts(book, tmp_path), strict=True):
        moved = abs(after["second.weights"] - before["second.weights"]).max()
        assert 0 < moved < 0.3
    with pytest.raises(BricabracError, match="klunker with --width 16 and without --exploit"):
        train("self_play", "fundstuecke", tmp_path)
    kept = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(BricabracError, match="blown up"):
        train("self_play", "klunker", tmp_path, "--games", 300, "--rate", "inf", *flags)
    assert kept == {file: file.read_bytes() for file in tmp_path.iterdir()}
    (tmp_path / "checkpoint.pt").write_bytes(b"torn")
    with pytest.raises(BricabracError, match="damaged, or no checkpoint"):
        train("self_play", "klunker", tmp_path, *flags)


def test_a_run_widens_the_networks_that_it_starts_from(train, tmp_path):
    book, start = GAMES["klunker"], tmp_path / "narrow"
    train("self_play", "klunker", start, "--games", 1, "--width", 32, *SMALL)
    flags = ["--start", start, "--opponents", start, "--games", 1, "--rate", 1e-12, *SMALL]
    train("self_play", "klunker", tmp_path, "--width", 48, *flags)
    narrow, wide = (read_parts(book, folder)[0]["second.weights"] for folder in (start, tmp_path))
    assert (narrow.shape, wide.shape) == ((32, 16), (48, 24))
    assert (wide[:32, :16] == narrow).all()
    assert not wide[32:, :16].any()
    assert "To begin anew" in train("self_play", "klunker", tmp_path, "--width", 48, *flags)
    with pytest.raises(BricabracError, match="needs a --width of 32"):
        train("self_play", "klunker", tmp_path, "--width", 16, *flags)


def lessons_of(book, count, opponents=()):
    from training.lessons import Desk, gather, new_lessons
    from training.tables import lay_tables

    tables, desks = (
        lay_tables(book, 32, len(opponents), False, Random(0)),
        np.zeros(1, layout(Desk, state=book.state)),
    )
    networks = new_networks(book, *own_parts(book), opponents)
    choices, outlooks = new_lessons(book, count)
    gather(tables, desks, networks, weights_of(book), choices, outlooks)
    return choices[: desks["choices"][0]], outlooks[: desks["outlooks"][0]]


def test_the_lessons_agree_with_the_shipped_networks():
    import torch

    from training.batches import as_batch
    from training.models import Policy, Value

    book, parts = GAMES["klunker"], own_parts(GAMES["klunker"])
    choices, outlooks = map(as_batch, lessons_of(book, 15_000))
    tried, width = choices["chances"] > 0, len(parts[0]["first.bias"])
    with torch.no_grad():
        policy, value = Policy(book, width).adopt(parts[0]), Value(book, width).adopt(parts[1])
        odds = policy(choices["position"], choices["options"], tried)
        judged = value(outlooks["position"], outlooks["secrets"], outlooks["players"]).exp()
    best = odds.masked_fill(~tried, -np.inf).argmax(-1, keepdim=True)
    gains = (choices["worths"].gather(-1, best) - choices["worths"])[tried]
    assert gains.mean() > 3 * gains.std() / len(gains) ** 0.5
    assert outlooks["shares"].sum(-1).numpy() == pytest.approx(1, abs=1e-4)
    assert (judged - outlooks["shares"])[:, 0, 0].std() < 0.7 * outlooks["shares"][:, 0, 0].std()


def test_picks_are_drawn_to_the_opponents_customs_and_other_moves_are_not():
    from training.batches import as_batch
    from training.learner import Learner, policy_loss
    from training.models import Policy

    book, shipped = GAMES["fundstuecke"], own_parts(GAMES["fundstuecke"])[0]
    choices = as_batch(lessons_of(book, 1000, [shipped])[0])
    tried, sealed = choices["chances"] > 0, choices["sealed"] > 0
    assert len(choices["customs"][~sealed].unique()) == 1
    choices["worths"][:] = 0
    policy = Policy(book, 16)
    policy.fit(choices["position"], choices["options"][tried])
    learner = Learner(policy, lambda *given: policy_loss(*given, customary=True))
    for _ in range(100):
        learner.learn(choices, 0.01)
    rated = [
        each(choices["position"], choices["options"], tried).masked_fill(~tried, -np.inf)
        for each in (policy, Policy(book, len(shipped["first.bias"])).adopt(shipped))
    ]
    agrees = (rated[0].argmax(-1) == rated[1].argmax(-1)).float()
    assert agrees[sealed].mean() > 0.8 > agrees[~sealed].mean()


@compiled
def ask_networks(box, seat, scratches, networks, chances):
    judge(box[0], seat, scratches[0], networks[0], chances)
    rules.list_moves(box[0], seat, scratches[0])
    rate_moves(box[0], seat, scratches[0], networks[0])
    game_expert.describe_secrets(box[0], networks[0].inputs)


@pytest.mark.parametrize("game", ["klunker", pytest.param("fundstuecke", marks=THOROUGH)])
def test_the_compiled_networks_are_those_that_were_trained(game):
    """Compiled weights have 8 significant bits."""
    import torch

    from training.batches import as_batch
    from training.models import Policy, Value

    book, parts, table = GAMES[game], own_parts(GAMES[game]), new_game(game, 4, seed=0)
    policy, value = (model(book, len(parts[0]["first.bias"])) for model in (Policy, Value))
    networks = new_networks(book, policy.adopt(parts[0]).export(), value.adopt(parts[1]).export())
    scratch, chances = new_scratch(0), np.zeros(6)
    for seat in positions(table):
        ask_networks(match_of(table).state, seat, scratch, networks, chances)
        inputs, count = (
            as_batch(networks["inputs"][["position", "secrets", "options"]]),
            scratch["count"][0],
        )
        with torch.no_grad():
            offered = torch.ones(1, count, dtype=torch.bool)
            odds = policy(inputs["position"], inputs["options"], offered)[0].numpy()
            shares = value(inputs["position"], inputs["secrets"], torch.tensor([4])).exp().numpy()
        assert np.ptp(scratch["weights"][0, :count] - odds) < 0.1 + 0.02 * np.ptp(odds)
        in_order = chances[networks["inputs"]["seats"][0, :4]]
        assert in_order == pytest.approx(shares[0, 0, :4], abs=0.01)


@pytest.mark.parametrize(
    "way", [["tune", "--generations", 1], pytest.param(["imitate"], marks=THOROUGH)]
)
def test_the_heuristic_gets_new_weights(train, tmp_path, way):
    train(way[0], "klunker", *way[1:], "--seeds", 1, "--out", tmp_path / "out.json")
    made, shipped = read_weights(tmp_path / "out.json", WEIGHTS), weights_of(GAMES["klunker"])
    assert 0 < abs(made.view(float) - shipped.view(float)).mean() < 1


def test_a_player_who_plays_like_a_level_comes_to_its_measured_rating():
    from training.ratings import fit

    dice, levels = np.random.default_rng(0), ["easy", "normal", "hard", "expert"]
    orders = np.argsort(-dice.gumbel([-0.6, 0, 0.7, 1.2], size=(3000, 4)))
    measured, ladder = fit(orders, levels), Ladder()
    seats = [
        Finish(None, *each) for each in zip(levels, [0] * 4, [None] * 4, measured, strict=True)
    ]
    seats[2] = Finish("Kim", None, 0)
    for number, order in enumerate(orders):
        places = [seats[who]._replace(place=place) for place, who in enumerate(order, 1)]
        ladder.add(Result("table", "game", None, 0, number, places))
    own = np.mean([after for *_, after in ladder.changes[1000:]])
    assert (measured[1], own) == pytest.approx((1000, measured[2]), abs=15)
    assert np.diff(measured).min() > 60


def test_hards_network_learns_who_wins(train, tmp_path):
    out = tmp_path / "out.json"
    printed = train("train_network", "klunker", "--games", 5, "--steps", 800, "--out", out)
    losses = re.findall(r"loss (\S+), blind (\S+)", printed)
    assert [float(loss) < float(blind) for loss, blind in losses] == [True] * 6
    assert read_weights(out, NETWORK)["inner"].any()
