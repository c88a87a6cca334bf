"""Remake the pictures in the README: make pictures"""

import json
import tempfile
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import sync_playwright

import bricabrac
from tests.support.games import finished, positions
from tests.support.player import CHROMIUM, Player
from tests.support.server import Caller, Server

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
PHONE = {"size": (360, 640), "device_scale_factor": 2}


class Scene(NamedTuple):
    game: str
    players: int
    round: int
    phase: str
    seed: int
    screen: dict[str, object]


SCENES = {
    "klunker": Scene("klunker", 4, 3, "windows", 11, {}),
    "klunker-phone": Scene("klunker", 5, 2, "safes", 11, PHONE),
    "fundstuecke-phone": Scene("fundstuecke", 6, 4, "picks", 6, PHONE | {"color_scheme": "dark"}),
}


def seat_at(server: Server, scene: Scene) -> Caller:
    game = bricabrac.new_game(scene.game, scene.players, seed=scene.seed)
    for seat in positions(game, "easy"):
        if (seat, game.view(seat).round, game.view(seat).phase) == (0, scene.round, scene.phase):
            break
    line = len(game.log)
    source = server.upload(json.dumps(finished(game).record()))
    return source.branch(line, 0, "Guest")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as tools,
    ):
        browser = tools.chromium.launch(executable_path=CHROMIUM)
        for name, scene in SCENES.items():
            player = Player(browser, server.url, **scene.screen).sit(seat_at(server, scene))
            player.choose()
            player.page.screenshot(path=FOLDER / f"{name}.png", animations="disabled")


if __name__ == "__main__":
    main()
