import pickle
import subprocess
import sys

import pytest

import bricabrac
from bricabrac import lab
from bricabrac.bots.own import split_specs
from tests.support.games import COLLECTOR, command

FILE = """
from dataclasses import dataclass
class Memory: pass
@dataclass
class Nth:
    place: int = 0
    words: str = ""
    seed: int = -1
    def choose(self, view):
        self.memory = Memory()
        return view.legal_moves[self.place]
"""


@pytest.fixture
def nth(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my bot.py").write_text(FILE)
    return "my bot.py:Nth"


def test_a_class_gets_its_arguments_and_the_seed(nth):
    made = [
        bricabrac.make_bot(nth + arguments, seed)
        for arguments, seed in [("", None), ("(-1, words='a.py:b')", 5), ("(seed=2)", 5)]
    ]
    assert [(b.place, b.words, b.seed) for b in made] == [
        (0, "", -1),
        (-1, "a.py:b", 5),
        (0, "", 2),
    ]


@pytest.mark.parametrize(
    "specs",
    [
        ["easy", "hard:5", ""],
        ["a (1).py:A", "b (2).py:B"],
        ["a.py:A(1, b=(2, 3), c='),')", "easy", "b.py:B([1, 2])"],
        ["easy", "a.py:A(1, normal"],
    ],
)
def test_only_commas_between_bots_divide_a_list(specs):
    assert split_specs(", ".join(specs)) == specs


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("my bot.py", "name the class too"),
        ("none.py:Nth", "cannot read the bot none.py"),
        ("my bot.py:nth", "no class 'nth'.*Did you mean 'Nth'"),
        ("my bot.py:Nth(place=first)", "plain values"),
        ("my bot.py:Nth[place=1]", r"Arguments go as in Class\(depth"),
        ("my bot.py:Nth(1", "plain values"),
        ("my bot.py:Nth(depth=3)", "cannot be made: TypeError.*'depth'"),
    ],
)
def test_a_bad_spec_names_its_cause(nth, spec, cause):
    with pytest.raises(bricabrac.BricabracError, match=cause):
        bricabrac.make_bot(spec)


def test_a_class_that_needs_a_seed_gets_one_in_the_lab(tmp_path):
    (tmp_path / "b.py").write_text(
        "import random\nclass B:\n    def __init__(self, seed): self.dice = random.Random(seed)\n"
        "    def choose(self, view): return self.dice.choice(view.legal_moves)"
    )
    run = "klunker", [f"{tmp_path}/b.py:B", "random", "random"], 12, "standard", 1
    assert lab.simulate(*run, workers=1).measures() == lab.simulate(*run, workers=1).measures()


def test_a_helper_is_named_in_a_failure_and_never_mistaken_for_another_bots(tmp_path):
    for version, move in ("v1", "1 / 0"), ("v2", "'pass'"):
        (folder := tmp_path / version).mkdir()
        (folder / "plan.py").write_text(f"\ndef move(): return {move}")
        (folder / "bot.py").write_text(
            "class Bot:\n    def choose(self, view):\n"
            "        from plan import move\n        return move()"
        )
    alone, both = (
        command("rank", "klunker", "--bots", f"v1/bot.py:Bot,{other}", "--workers", 1, cwd=tmp_path)
        for other in ("easy", "v2/bot.py:Bot")
    )
    assert "ZeroDivisionError: division by zero (plan.py, line 2)" in alone.stderr
    assert (both.returncode, "each have a module 'plan'" in both.stderr) == (2, True)


def test_a_bot_is_kept_from_a_game_that_it_does_not_play():
    with pytest.raises(bricabrac.BricabracError, match="plays klunker, not fundstuecke"):
        lab.simulate("fundstuecke", [COLLECTOR, "easy", "easy"], 3)


def test_a_bot_can_be_sent_to_a_process_that_lacks_its_file(nth, tmp_path):
    bot = bricabrac.make_bot(f"{nth}(-1)")
    bot.choose(bricabrac.new_game("klunker", 3).view(0))
    (tmp_path / "my bot.py").unlink()
    code = "import pickle, sys; print(bot := pickle.load(sys.stdin.buffer), type(bot.memory))"
    printed = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(bot))
    assert b"Nth(place=-1" in printed
    assert b"Memory" in printed


def test_the_terminal_names_a_failing_bot_and_saves_the_game(nth, tmp_path):
    bots = f"{nth}(-1, 'fine'),{nth}(99)"
    result = command("play", "klunker", "--bots", bots, input="1\ndone\n")
    assert result.returncode == 2
    assert "my bot.py:Nth(99), in seat 2, raised IndexError" in result.stderr
    assert "(line 11)" in result.stderr
    assert bricabrac.load_game(tmp_path / "klunker-1.json").to_move == [2]
