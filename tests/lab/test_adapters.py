import copy
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from open_spiel.python.algorithms import generate_playthrough, ismcts, mcts
from pettingzoo.test import api_test, seed_test

import bricabrac.openspiel
from bricabrac.engine.game import match_of
from bricabrac.engine.steps import split_step
from bricabrac.gymnasium import LearnerVectorEnv, SelfPlayVectorEnv
from bricabrac.pettingzoo import TableEnv, env
from tests.support.games import TABLES, finished, secret_pairs

pytestmark = pytest.mark.integration  # they run other projects' own checks
every_table = pytest.mark.parametrize(("name", "edition", "players"), TABLES)


@every_table
@pytest.mark.filterwarnings("ignore:Observation")  # it would like no mask beside the array
def test_pettingzoo_accepts_it(name, edition, players):
    api_test(env(name, players, edition), num_cycles=200)
    seed_test(lambda: env(name, players, edition), num_cycles=100)


@every_table
def test_gymnasium_accepts_it(name, edition, players):
    check_env(
        gymnasium.make(f"bricabrac/{name.title()}-v1", players=players, edition=edition).unwrapped
    )


@every_table
def test_openspiel_accepts_it(name, edition, players):
    game = pyspiel.load_game(f"bricabrac_{name}", {"players": players, "edition": edition})
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def in_openspiel(table):
    match = match_of(table)
    state = pyspiel.load_game(
        f"bricabrac_{match.book.name}", {"players": len(match.names)}
    ).new_initial_state()
    for step in match.steps:
        state.apply_action(split_step(step)[1] - match.book.move_count * state.is_chance_node())
    return state


def test_resampling_refuses_a_seat_that_is_not_at_the_table():
    state = in_openspiel(bricabrac.new_game("klunker", 4, seed=1))
    with pytest.raises(bricabrac.BricabracError, match="0 to 3"):
        state.resample_from_infostate(5, lambda: 0.5)


def test_no_observation_or_information_state_leaks_a_secret(game):
    def told(table, seat):
        state = in_openspiel(table)
        numbers = [array.tolist() for array in bricabrac.encode(table.view(seat))]
        twin = state.resample_from_infostate(seat, lambda: 0.5)
        assert twin.information_state_string(seat) == state.information_state_string(seat)
        strings = state.information_state_string(seat), state.observation_string(seat), str(twin)
        return *numbers, state.observation_tensor(seat), *strings

    pairs = 0
    for seat, one, other in secret_pairs(game):
        assert told(one, seat) == told(other, seat)
        assert any(told(one, owner)[0] != told(other, owner)[0] for owner in range(4))
        pairs += 1
    assert pairs >= 5


def test_openspiels_own_search_plays_a_whole_game(game):
    spiel, dice = pyspiel.load_game(f"bricabrac_{game}", {"players": 3}), np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(spiel, mcts.RandomRolloutEvaluator(1, dice), 1.0, 3, random_state=dice)
    state = spiel.new_initial_state()
    while not state.is_terminal():
        state.apply_action(
            dice.choice(state.legal_actions()) if state.is_chance_node() else bot.step(state)
        )
    assert sum(state.returns()) == pytest.approx(1)


def test_openspiel_writes_a_playthrough(game):
    public = pyspiel.IIGObservationType(True, False, pyspiel.PrivateInfoType.NONE)
    spiel = pyspiel.load_game(f"bricabrac_{game}(players=3)")
    assert spiel.make_py_observer(public) is None
    assert "IsTerminal() = True" in generate_playthrough.playthrough(str(spiel), None, seed=1)


def play_on(thing):
    """Some moves, which a copy must repeat."""
    if isinstance(thing, pyspiel.Game | pyspiel.State):
        state = thing.clone() if isinstance(thing, pyspiel.State) else thing.new_initial_state()
        for _ in range(40):
            state.apply_action(state.legal_actions()[0])
        return str(state), state.view(0).edition, state.observation_tensor(0)
    if isinstance(thing, bricabrac.Game):
        return finished(thing).log
    if isinstance(thing, TableEnv):
        for _ in range(30):
            thing.step(thing.last()[0]["action_mask"].argmax())
        return thing.last()[0]["observation"].tolist()
    for _ in range(10):
        observation, *_ = thing.step(thing.unwrapped.action_masks().argmax(axis=-1))
    return observation.tolist()


def test_every_game_and_environment_can_be_copied_and_sent(game, tmp_path):
    (file := tmp_path / "mine.toml").write_text('base = "standard"\nname = "mine"')
    (bot := tmp_path / "bot.py").write_text(
        "class First:\n    def choose(self, view): return view.legal_moves[0]"
    )
    rivals = [f"{bot}:First", "expert:5", bricabrac.make_bot("easy", 1)]
    environments = [
        env(game),
        gymnasium.make(f"bricabrac/{game.title()}-v1", opponents=rivals),
        LearnerVectorEnv(game, 3, opponents="hard:5"),
        SelfPlayVectorEnv(game, 3),
    ]
    for each in environments:
        each.reset(seed=1)
    spiel = pyspiel.load_game(f"bricabrac_{game}", {"players": 3, "edition": str(file)})
    state = spiel.new_initial_state()
    state.apply_action(state.legal_actions()[-1])
    things = [*environments, spiel, state, bricabrac.new_game(game, 3, seed=1)]
    copies, packed = copy.deepcopy(things), pickle.dumps(things)
    expected = [*map(play_on, things)]
    assert [*map(play_on, copies)] == expected
    file.unlink(), bot.unlink()
    worker = (
        "import pickle, sys\nthings = pickle.load(sys.stdin.buffer)\n"
        "from tests.lab.test_adapters import play_on\nprint([*map(play_on, things)])"
    )
    printed = subprocess.check_output([sys.executable, "-c", worker], input=packed)
    assert printed.decode().strip() == str(expected)
