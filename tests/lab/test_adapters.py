import gymnasium
import numpy as np
import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from open_spiel.python.algorithms import ismcts, mcts
from pettingzoo.test import api_test, seed_test

import bricabrac.openspiel
from bricabrac.engine.game import match_of
from bricabrac.engine.observer import Observer
from bricabrac.engine.steps import split_step
from bricabrac.gymnasium import LearnerVectorEnv
from bricabrac.pettingzoo import env
from tests.support.games import TABLES, secret_pairs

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


def test_no_observation_or_information_state_leaks_a_secret(game):
    def told(table, seat):
        state, match = in_openspiel(table), match_of(table)
        numbers = [array.tolist() for array in Observer(match).observe(match, seat)]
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


def test_the_vector_form_agrees_with_the_engine(game):
    tables = LearnerVectorEnv(game, 4, opponents=["random", "expert:20", "hard:20"])
    observations, info = tables.reset(seed=1)
    ends = 0
    for step in range(150):
        view = tables.view(step % 4)
        assert [
            tables.moves[a] for a in np.flatnonzero(info["action_mask"][step % 4])
        ] == view.legal_moves
        assert tables.observation_space.contains(observations)
        observations, rewards, ended, _, info = tables.step(info["action_mask"].argmax(axis=1))
        for table in np.flatnonzero(ended):
            view, ends = tables.view(table), ends + 1
            assert rewards[table] == (view.seat in view.winners) / len(view.winners)
    assert ends >= 4
    with pytest.raises(bricabrac.IllegalMoveError):
        tables.step(np.array([0, 0, 0, 999]))
    _, info = tables.reset()
    assert tables.step(info["action_mask"].argmin(axis=1))[1].tolist() == [-1] * 4
