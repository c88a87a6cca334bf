"""Remake the pictures in the README: make pictures"""

import json
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import bricabrac
from tests.support.games import finished, positions
from tests.support.player import CHROMIUM, Player
from tests.support.server import Caller, Server

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
SCENES = {"klunker": ("light", 3, "windows", 11), "fundstuecke": ("dark", 5, "picks", 6)}


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as tools,
    ):
        browser = tools.chromium.launch(executable_path=CHROMIUM)
        for name, (theme, number, phase, seed) in SCENES.items():
            game = bricabrac.new_game(name, 4, seed=seed)
            wanted = (0, number, phase)
            next(
                s
                for s in positions(game, "easy")
                if (s, game.view(s).round, game.view(s).phase) == wanted
            )
            line = len(game.log)
            source = server.upload(json.dumps(finished(game).record()))
            seated = source.call("POST", "/branch", line=line, seat=0, name="Guest").json()
            player = Player(browser, server.url, color_scheme=theme).sit(Caller(server, **seated))
            player.choose()
            player.phase()
            player.page.screenshot(path=FOLDER / f"{name}.png", animations="disabled")


if __name__ == "__main__":
    main()
