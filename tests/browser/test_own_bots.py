"""docs/makers/own-bots.md, followed to the letter."""

import re
import shlex
import subprocess
import sys
from importlib.util import find_spec

import pytest
from playwright.sync_api import expect

from tests.support.callers import Caller
from tests.support.games import ROOT, command
from tests.support.manual import texts_in
from tests.support.server import ServerProcess

PAGE = "docs/makers/own-bots.md"
BOT = texts_in(PAGE, "python")[0]
WRITTEN, REVIEWED, TRAINED = (
    [*map(shlex.split, block.splitlines())] for block in texts_in(PAGE, "sh")
)


def rank_and_play(visit, folder, rank, serve):
    """Gives the bots, best first."""
    ladder = command(*rank[1:], "--seed", 1, cwd=folder)
    assert ladder.returncode == 0, ladder.stderr
    name = serve[-1].partition("=")[0]
    with ServerProcess(folder, flags=serve[2:], think_seconds=60) as server:
        player = visit(server, by="touch", size=(360, 640))
        player.page.goto("/")
        player.press(".box.fundstuecke .setup")
        expect(player.page.locator("dialog")).not_to_contain_text(name)
        player.press("dialog .primary"), player.press(".box.klunker .setup")
        player.page.locator("dialog select").first.select_option(label=name)
        player.press("dialog .primary")
        player.press(".box.klunker .play")
        player.hurry()
        expect(player.page.locator(".results")).to_be_visible()
        table = Caller(server, player.page.url.rpartition("/")[2].partition("#")[0])
        assert [seat["bot"] for seat in table.state()["seats"]].count(name) == 3
        assert not [said for said in table.story() if said.get("by") == "fallback"]
        player.page.goto("/")
        expect(player.page.locator(".table-row")).to_contain_text(f"3 bots ({name})")
        player.page.close()
    return re.findall(r"^\d +(\S+)", ladder.stdout, re.M)


@pytest.mark.integration
def test_from_twenty_lines_to_the_ladder_and_the_browser(visit, tmp_path):
    assert len(BOT.splitlines()) <= 20
    (tmp_path / "hoarder.py").write_text(BOT)
    order = rank_and_play(visit, tmp_path, *WRITTEN)
    assert (len(order), order[-1]) == (4, "random")


@pytest.mark.integration
def test_from_saved_games_to_the_worst_position(tmp_path):
    (tmp_path / "hoarder.py").write_text(BOT)
    simulate, review = REVIEWED
    assert command(*simulate[1:], "--games", 4, "--seed", 1, cwd=tmp_path).returncode == 0
    text = command(*review[1:], "--simulations", 400, cwd=tmp_path).stdout
    worst = shlex.split(re.search("^  bricabrac (.*)", text, re.M)[1])
    assert "hoarder.py:Hoarder (you)" in command(*worst, cwd=tmp_path).stdout


@pytest.mark.integration
def test_from_a_briefly_trained_network_to_the_ladder_and_the_browser(visit, tmp_path):
    if not find_spec("sb3_contrib"):
        pytest.skip('training needs the large extra: pip install ".[train]"')
    (_, script, *flags), *rest = TRAINED
    line = [sys.executable, ROOT / script, *flags, "--steps", "4096", "--games", "20"]
    printed = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert shlex.join(rest[1]) in printed
    assert "trained.py:Trained" in rank_and_play(visit, tmp_path, *rest)


@pytest.mark.integration
def test_a_bot_that_fails_is_marked_at_its_seat(visit, tmp_path):
    (tmp_path / "broken.py").write_text(
        "class Broken:\n    def choose(self, view): return 'nonsense'"
    )
    with ServerProcess(tmp_path, flags=["--bot", "Broken=broken.py:Broken"]) as server:
        seat = server.open(seats=["human", "Broken", "easy"])
        player = visit(server, by="touch", size=(360, 640)).sit(seat)
        player.take_turn()
        expect(player.page.locator(".badge.failed")).to_be_in_viewport()
        player.press(player.page.get_by_role("button", name="Broken"))
        expect(player.page.locator("dialog .callout")).to_contain_text("tried an illegal move")
        player.page.close()
