import copy
import json
import pickle

import pytest

import bricabrac
from tests.support.games import finished


def test_seeded_games_repeat_and_unseeded_ones_do_not(game):
    logs = [finished(bricabrac.new_game(game, 4, seed=seed)).log for seed in (7, 7, -7, None, None)]
    assert logs[0] == logs[1]
    assert len({tuple(log) for log in logs}) == 4


@pytest.mark.parametrize("name", ["Fundstücke", "fundstucke", " FUNDSTUECKE "])
def test_a_game_is_found_as_it_is_typed(name):
    assert bricabrac.new_game(name, ["A", "B", "C"]).view(None).game == "fundstuecke"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: bricabrac.new_game("klunkr", 4), "Did you mean 'klunker'"),
        (lambda: bricabrac.new_game("klunker", 6), "3 to 5"),
        (lambda: bricabrac.new_game("klunker", "abc"), "count or a list"),
        (lambda: bricabrac.new_game("klunker", 4, "2012"), "no built-in edition"),
        (lambda: bricabrac.new_game("klunker", 4).view(4), "no seat 4"),
        (lambda: bricabrac.new_game("klunker", 4).play(-1, "done"), "no seat -1"),
        (lambda: bricabrac.new_game("klunker", 4).play(1, "done"), "not to move"),
        (lambda: bricabrac.new_game("klunker", 4).play(0, "deal ring"), "not a move"),
        (lambda: bricabrac.make_bot("hard:0"), "from 1"),
        (lambda: bricabrac.make_bot("nromal"), "Did you mean 'normal'"),
        (
            lambda: bricabrac.make_bot("hard").choose(bricabrac.new_game("klunker", 4).view(1)),
            "not to move",
        ),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(bricabrac.BricabracError, match=cause):
        call()


def test_a_view_is_a_snapshot_of_plain_data(game):
    table = bricabrac.new_game(game, 3, seed=1)
    view, before = table.view(0), table.view(0).to_dict()
    table.play(0, f"  {table.legal_moves(0)[0].upper().replace(' ', '   ')} ")
    view.to_dict()["edition"].clear()
    assert view.to_dict() == before == json.loads(json.dumps(before)) != table.view(0).to_dict()
    assert "North (you)" in str(view)


def test_a_game_can_be_copied_and_pickled(game):
    table = bricabrac.new_game(game, 3, seed=1)
    twins = copy.deepcopy(table), pickle.loads(pickle.dumps(table))
    assert finished(twins[0]).log == finished(twins[1]).log != table.log
