import gymnasium
import numpy as np
import pytest
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

import bricabrac
from bricabrac.gymnasium import LearnerEnv, LearnerVectorEnv, SelfPlayVectorEnv
from bricabrac.pettingzoo import env
from tests.support.games import COLLECTOR

either_kind = pytest.mark.parametrize("kind", [LearnerVectorEnv, SelfPlayVectorEnv])


class Last:
    def __init__(self):
        self.seats = set()

    def choose(self, view):
        self.seats.add(view.seat)
        return view.legal_moves[-1]


def share(view, seat):
    return (seat in view.winners) / len(view.winners)


def check_against_the_view(tables, table, observations, info):
    view = tables.view(table)
    observation, mask = bricabrac.encode(view)
    assert (observation.dtype, mask.dtype) == (observations.dtype, info["action_mask"].dtype)
    assert observation.tolist() == observations[table].tolist()
    assert mask.tolist() == info["action_mask"][table].tolist()
    assert [bricabrac.actions(view.game)[a] for a in np.flatnonzero(mask)] == view.legal_moves
    return view


@pytest.mark.parametrize(
    "rivals", [["random", "expert:20", "hard:20"], ["hard:20", Last(), "easy"]]
)
def test_the_learners_tables_agree_with_the_engine(game, rivals):
    tables = LearnerVectorEnv(game, 4, opponents=rivals)
    observations, info = tables.reset(seed=1)
    ends = 0
    for step in range(150):
        check_against_the_view(tables, step % 4, observations, info)
        assert tables.observation_space.contains(observations)
        observations, rewards, ended, _, info = tables.step(info["action_mask"].argmax(axis=1))
        for table in np.flatnonzero(ended):
            view, ends = tables.view(table), ends + 1
            assert rewards[table] == share(view, view.seat)
    assert ends >= 4


def test_self_play_agrees_with_the_engine_and_shows_no_secret(game):
    tables, ends, seats = SelfPlayVectorEnv(game, 3, players=5), 0, set()
    observations, info = tables.reset(seed=1)
    for step in range(600):
        view = check_against_the_view(tables, step % 3, observations, info)
        assert view.seat == info["seat"][step % 3]
        if view.phase == "picks":
            assert view.picks == [None] * 5
        seats.add(view.seat)
        movers = info["seat"]
        observations, rewards, ended, _, info = tables.step(tables.random_actions())
        assert not info["rewards"][~ended].any()
        assert rewards.tolist() == info["rewards"][range(3), movers].tolist()
        for table in np.flatnonzero(ended):
            view, ends = tables.view(table), ends + 1
            assert info["rewards"][table].tolist() == [share(view, seat) for seat in range(5)]
    assert ends >= 3
    assert seats == {*range(5)}


def test_encode_agrees_with_pettingzoo(game):
    table = env(game)
    table.reset(seed=1)
    for agent in table.agent_iter(60):
        seen, (observation, mask) = table.observe(agent), bricabrac.encode(table.view(agent))
        assert np.array_equal(seen["observation"], observation)
        assert np.array_equal(seen["action_mask"], mask)
        table.step(mask.argmax())
    with pytest.raises(bricabrac.BricabracError, match="spectator"):
        bricabrac.encode(bricabrac.new_game(game, 3).view(None))


@either_kind
def test_a_wrong_action_is_refused_or_forfeits(kind):
    tables = kind("klunker", 4)
    with pytest.raises(bricabrac.BricabracError, match="call reset"):
        tables.step(np.zeros(4, int))
    _, info = tables.reset()
    with pytest.raises(bricabrac.IllegalMoveError):
        tables.step(np.array([0, 0, 0, 999]))
    assert tables.step(info["action_mask"].argmin(axis=1))[1].tolist() == [-1] * 4
    assert not tables.step(np.zeros(4, int))[1].any()


@either_kind
def test_a_reset_mask_leaves_the_other_tables_alone(kind, game):
    tables, twin, mask = kind(game, 4), kind(game, 4), np.array([True, False, True, False])
    for each in tables, twin:
        each.reset(seed=1)
        for _ in range(12):
            before, *_ = each.step(each.random_actions())
    after, _ = tables.reset(options={"reset_mask": mask})
    assert (after == before).all(axis=1).tolist() == (~mask).tolist()
    assert len(tables.view(0).log) < len(twin.view(0).log)
    for _ in range(30):
        ours, theirs = (t.step(t.action_masks().argmax(axis=1))[0] for t in (tables, twin))
        assert np.array_equal(ours[~mask], theirs[~mask])
    with pytest.raises(bricabrac.BricabracError, match="4 booleans"):
        tables.reset(options={"reset_mask": [0, 2]})


def test_a_list_of_seeds_plays_as_gymnasiums_own_vector_does(game):
    name, seeds = f"bricabrac/{game.title()}-v1", [5, 9, 5]
    ours, theirs = (gymnasium.make_vec(name, 3, mode, render_mode=None) for mode in (None, "sync"))
    assert isinstance(ours, LearnerVectorEnv)
    (observations, info), (expected, _) = ours.reset(seed=seeds), theirs.reset(seed=seeds)
    for _ in range(200):  # several games
        assert np.array_equal(observations, expected)
        actions = info["action_mask"].argmax(axis=1)
        (observations, *_, info), (expected, *_) = ours.step(actions), theirs.step(actions)
    assert np.array_equal(ours.reset(seed=[None, 9, None])[0][1], theirs.reset(seed=seeds)[0][1])
    with pytest.raises(bricabrac.BricabracError, match="a list of 3"):
        ours.reset(seed=[1, 2])


@pytest.mark.parametrize("kind", [LearnerEnv, LearnerVectorEnv, SelfPlayVectorEnv])
def test_an_unknown_render_mode_is_refused(kind):
    with pytest.raises(bricabrac.BricabracError, match="'rgb_array'"):
        kind("klunker", 3, render_mode="rgb_array")


@either_kind
def test_masks_sample_and_wrappers_work(kind, game):
    tables = kind(game, 3, render_mode="ansi")
    wrapped = DictInfoToList(RecordEpisodeStatistics(tables))
    _, infos = wrapped.reset(seed=1)
    for _ in range(50):
        assert np.array_equal([info["action_mask"] for info in infos], tables.action_masks())
        _, rewards, *_, infos = wrapped.step(tables.action_space.sample(tables.sample_mask()))
        assert rewards.min() >= 0
    assert tables.reset()[1]["_action_mask"].all()
    assert tables.action_masks().dtype == bool
    assert tables.render() == tuple(str(tables.view(table)) for table in range(3))


def test_the_single_forms_mask_samples(game):
    table = LearnerEnv(game)
    table.reset(seed=1)
    assert all(
        table.step(table.action_space.sample(table.sample_mask()))[1] >= 0 for _ in range(50)
    )


def test_a_users_bot_is_an_opponent_by_file_or_as_an_object():
    def logs(rivals):
        tables = LearnerVectorEnv("klunker", 2, opponents=rivals)
        tables.reset(seed=1)
        for _ in range(60):
            tables.step(tables.random_actions())
        return tables.view(0).log, tables.view(1).log

    assert logs(COLLECTOR) == logs(bricabrac.make_bot(COLLECTOR)) != logs(last := Last())
    assert len(last.seats) >= 3


@pytest.mark.parametrize(
    ("rival", "cause"),
    [
        (type("Cheat", (), {"choose": lambda *_: "buy 5"})(), "Cheat played the illegal move"),
        (Last, "an object with choose"),
    ],
)
def test_a_failing_opponent_is_named(rival, cause):
    with pytest.raises(bricabrac.BricabracError, match=cause):
        LearnerVectorEnv("klunker", 8, opponents=rival).reset(seed=1)
