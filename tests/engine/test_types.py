"""What a user's type checker makes of the package."""

import re

from mypy import api

PROGRAM = """
import bricabrac
from bricabrac import FundstueckeView, KlunkerView, View

class Mine:
    def choose(self, view: View) -> str:
        return view.legal_moves[view.deck_size + view.orders_left]

class Jeweller:
    def choose(self, view: KlunkerView) -> str:
        return str(view.pile)  # wrong

def junk(view: FundstueckeView) -> int:
    return view.stocks[0]["couch"]

bots: list[bricabrac.Bot] = [Mine(), Jeweller(), bricabrac.make_bot("easy")]
view = bricabrac.new_game("klunker", 4).view(0)
print(view.safes, junk(view), bricabrac.analyse(view), bricabrac.lab.simulate)
print(view.sfaes)  # wrong
print(view.round + view.phase)  # wrong
print(bricabrac.pettingzoo.env("klunker").view("player_0").hnad)  # wrong
bricabrac.new_gaem("klunker", 4)  # wrong
"""


def test_a_typo_fails_and_the_right_names_pass(tmp_path):
    (file := tmp_path / "mine.py").write_text(PROGRAM)
    report, _, _ = api.run([str(file)])
    wrong = [n for n, line in enumerate(PROGRAM.split("\n"), 1) if line.endswith("# wrong")]
    assert list(map(int, re.findall(r"mine\.py:(\d+): error", report))) == wrong, report
