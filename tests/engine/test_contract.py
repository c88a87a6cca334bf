"""A game from another package. `test_properties` and the server's tests play it too."""

import dataclasses
import json
import os
import pickle
import shutil
from types import SimpleNamespace

import pytest

import bricabrac
import dice
from bricabrac import lab
from bricabrac.games.registry import GAMES, register
from tests.support.games import ROOT, command


def without(module, *names, **more):
    return SimpleNamespace(**{k: v for k, v in vars(module).items() if k not in names} | more)


def test_it_is_found_by_its_entry_point_and_named_in_the_help():
    assert list(GAMES) == ["klunker", "fundstuecke", "dice"]
    assert "klunker or fundstuecke or dice" in " ".join(command("play", "--help").stdout.split())
    game = bricabrac.new_game("dice", 2, seed=1)
    assert pickle.loads(pickle.dumps(game)).view(0) == game.view(0)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (
            {"rules": without(dice.rules, "redact", "score")},
            "rules lacks redact; rules lacks score",
        ),
        ({"rules": without(dice.rules, score=lambda s, seat: 0)}, "score must be marked @compiled"),
        ({"story": without(dice.story, refuse=lambda s: 0)}, r"must take \(s, seat, move\)"),
        ({"story": None}, "story lacks narrate"),
        ({"coach": GAMES["klunker"].coach}, "a coach needs a bot"),
        ({"bot": GAMES["klunker"].bot}, r"weights\.json is missing"),
        ({"page": ROOT}, r"index\.js is missing"),
        ({"texts": ("Trade", *dice.rules.TEXTS[1:])}, "'Trade' must be in lower case"),
        ({"move_count": 200}, "move_count"),
        ({}, "'dice' is taken; the state has the same fields as that of Dice"),
    ],
)
def test_registration_names_what_is_missing(change, cause):
    with pytest.raises(bricabrac.BricabracError, match=cause):
        register(dataclasses.replace(dice.BOOK, **change))
    assert GAMES["dice"] is dice.BOOK


def test_random_bots_play_it_in_the_lab_and_other_levels_are_refused():
    run = lab.simulate("dice", ["random"] * 3, 3000, seed=1).to_dict()
    assert run["decisions"] == 9 * 3000
    assert [bot["mean_score"] for bot in run["bots"]] == pytest.approx([6] * 3, abs=0.1)
    view = bricabrac.new_game("dice", 2).view(0)
    for attempt in (
        lambda: lab.simulate("dice", ["random", "normal"], 2),
        lambda: bricabrac.make_bot("easy").choose(view),
        lambda: bricabrac.make_bot("expert").choose(view),
    ):
        with pytest.raises(bricabrac.BricabracError, match=r"has no bot '.*', only 'random'"):
            attempt()
    with pytest.raises(bricabrac.BricabracError, match="has no coach"):
        bricabrac.analyse(view)


def test_the_terminal_plays_it_with_no_options(tmp_path):
    played = command("play", "dice", cwd=tmp_path, input="1\n" * 3).stdout
    assert "hint" not in played
    assert played.endswith("Next: bricabrac replay dice-1.json\n")
    refused = command("play", "dice", "--bots", "easy", cwd=tmp_path, input="")
    assert (refused.returncode, refused.stdout) == (2, "")


@pytest.mark.parametrize(
    ("file", "right", "wrong", "cause"),
    [
        ("rules.py", "def redact", "def hide", "Dice cannot be registered: rules lacks redact"),
        ("rules.py", "turn: Int", "turn: int", "State.turn needs a type with a size"),
        ("locales/en.json", '{n}.",', '{n}."', "en.json: Invalid JSON"),
        ("locales/en.json", "in_brief", "brief", "en.json lacks dice.in_brief"),
        ("editions/standard.toml", "rounds", "runds", "standard.toml: unknown key 'runds'"),
    ],
)
def test_a_broken_game_is_named_and_stops_no_other(tmp_path, file, right, wrong, cause):
    shutil.copytree(ROOT / "tests" / "third_game", tmp_path, dirs_exist_ok=True)
    path, env = tmp_path / "dice" / file, os.environ | {"PYTHONPATH": str(tmp_path)}
    path.write_text(path.read_text().replace(right, wrong))
    shown = command("edition", "show", "klunker", env=env)
    assert (shown.returncode, "dice is left out" in shown.stderr) == (0, True)
    assert cause in shown.stderr


def test_an_edit_to_its_rules_counts(tmp_path):
    shutil.copytree(ROOT / "tests" / "third_game", tmp_path, dirs_exist_ok=True)
    rules, env = tmp_path / "dice" / "rules.py", os.environ | {"PYTHONPATH": str(tmp_path)}
    rules.write_text(rules.read_text().replace("TRADE_VALUE = 3, 2", "TRADE_VALUE = 3, 50"))
    record = bricabrac.new_game("dice", 2).record() | {"log": ["* roll 1", "0 trade"]}
    (file := tmp_path / "game.json").write_text(json.dumps(record))
    assert json.loads(command("replay", file, "--json").stdout)["scores"] == [2, 0]
    assert json.loads(command("replay", file, "--json", env=env).stdout)["scores"] == [50, 0]
    run = command("simulate", "dice", "--games", 50, "--json", env=env)
    assert json.loads(run.stdout)["bots"][0]["mean_score"] > 50
