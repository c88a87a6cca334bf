"""Remake the pictures in the README, and the installed page's icons: make pictures"""

import json
import tempfile
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, sync_playwright

import bricabrac
from bricabrac.paths import WEB
from tests.support.callers import Caller
from tests.support.games import finished, positions
from tests.support.player import CHROMIUM, Player
from tests.support.server import ServerProcess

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


def seat_at(server: ServerProcess, scene: Scene) -> Caller:
    game = bricabrac.new_game(scene.game, scene.players, seed=scene.seed)
    for seat in positions(game, "easy"):
        if (seat, game.view(seat).round, game.view(seat).phase) == (0, scene.round, scene.phase):
            break
    line = len(game.log)
    source = server.upload(json.dumps(finished(game).record()))
    return source.branch(line, 0, "Guest")


def draw_icons(browser: Browser) -> None:
    """With a margin, since a phone may crop them to a circle."""
    icon = (WEB / "icon.svg").read_text("utf-8")
    for size in (192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.set_content(f'<body style="margin: 19vw; background: #7a2748">{icon}')
        page.screenshot(path=WEB / f"icon-{size}.png")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(folder) as server,
        sync_playwright() as tools,
    ):
        browser = tools.chromium.launch(executable_path=CHROMIUM)
        draw_icons(browser)
        for name, scene in SCENES.items():
            player = Player(browser, server.url, **scene.screen).sit(seat_at(server, scene))
            player.choose()
            player.page.screenshot(path=FOLDER / f"{name}.png", animations="disabled")


if __name__ == "__main__":
    main()
