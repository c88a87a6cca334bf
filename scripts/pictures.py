"""Remake the pictures in the README, and the installed page's icons: make pictures"""

import base64
import io
import json
import tempfile
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

import bricabrac
from bricabrac.bots.levels import NORMAL
from bricabrac.bots.rivals import rivals_near
from bricabrac.games.registry import GAMES
from bricabrac.paths import WEB
from tests.support.callers import Caller
from tests.support.games import finished, positions
from tests.support.player import CHROMIUM, Player
from tests.support.server import ServerProcess

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
PHONE = {"size": (390, 844), "device_scale_factor": 2}
AS_FOR_A_REGULAR = {"sound": True, "has_skipped": True}


class Scene(NamedTuple):
    game: str
    players: int
    round: int
    phase: str
    seed: int
    screen: dict[str, object]


SCENES = {
    "klunker": Scene("klunker", 4, 3, "windows", 11, {}),
    "klunker-phone": Scene("klunker", 4, 2, "buying", 11, PHONE),
}
FILM = Scene("fundstuecke", 4, 4, "picks", 6, {"size": (390, 844), "color_scheme": "dark"})
FILM_SECONDS, FRAME_SECONDS = 9, 0.06
# Plays each of the seat's turns, after a short pause.
PLAY_ON = """() => void (async () => {
  while ((await autoplay.phase()) !== "over")
    await new Promise((wake) => setTimeout(wake, 1200)).then(autoplay.turn);
})()"""


def seat_at(server: ServerProcess, scene: Scene) -> Caller:
    game = bricabrac.new_game(scene.game, scene.players, seed=scene.seed)
    for seat in positions(game, "easy"):
        if (seat, game.view(seat).round, game.view(seat).phase) == (0, scene.round, scene.phase):
            break
    line = len(game.log)
    source = server.upload(json.dumps(finished(game).record()))
    rivals = rivals_near(GAMES[scene.game], NORMAL)[: scene.players - 1]
    return source.branch(line, 0, "Kim", rivals=rivals)


def film(player: Player, path: Path) -> None:
    """Film the page while the seat plays. The browser sends a frame whenever the page changes."""
    frames: dict[int, Image.Image] = {}
    tools = player.context.new_cdp_session(player.page)

    def keep(frame: dict[str, Any]) -> None:
        tick = round(frame["metadata"]["timestamp"] / FRAME_SECONDS)
        frames[tick] = Image.open(io.BytesIO(base64.b64decode(frame["data"]))).convert("RGB")
        tools.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    tools.on("Page.screencastFrame", keep)
    tools.send("Page.startScreencast", {"format": "png"})
    player.page.evaluate(PLAY_ON)
    player.page.wait_for_timeout(1000 * FILM_SECONDS)
    tools.remove_listener("Page.screencastFrame", keep)
    tools.send("Page.stopScreencast")
    ticks = sorted(frames)
    lengths = [round(1000 * FRAME_SECONDS * (b - a)) for a, b in pairwise(ticks)]
    first, *rest = (frames[tick] for tick in ticks)
    first.save(
        path,
        save_all=True,
        append_images=rest,
        duration=[*lengths, 1500],
        quality=55,
        minimize_size=True,
    )


def draw_icons(browser: Browser) -> None:
    """Draw the icons with a margin, since a phone may crop them to a circle."""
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
            player = Player(browser, server.url, preferences=AS_FOR_A_REGULAR, **scene.screen)
            player.sit(seat_at(server, scene)).choose()
            player.page.screenshot(path=FOLDER / f"{name}.png", animations="disabled")
        player = Player(
            browser, server.url, speed="normal", preferences=AS_FOR_A_REGULAR, **FILM.screen
        )
        player.sit(seat_at(server, FILM)).phase()
        film(player, FOLDER / "fundstuecke-phone.webp")


if __name__ == "__main__":
    main()
