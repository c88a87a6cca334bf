"""How long a player waits for three bots, in whole games in a browser at the usual speed.

A gap runs from the tap that confirms a turn until the next turn can be chosen, or the results show.
The player chooses at random and at once, and never skips. The frames are those of the browser's
main thread during the gaps.
"""

import argparse
import statistics
import tempfile

from playwright.sync_api import Browser, sync_playwright

from bricabrac.games import BUILT_IN
from bricabrac.games.registry import GAMES
from tests.support.player import CHROMIUM, Player
from tests.support.server import UNLIMITED, ServerProcess

SLOW_FRAME = 50  # milliseconds
PLAY = """async () => {
  const gaps = [], frames = [];
  let isWaiting = false, last = performance.now();
  requestAnimationFrame(function note(now) {
    if (isWaiting) frames.push(now - last);
    last = now;
    requestAnimationFrame(note);
  });
  let began = 0;
  addEventListener("click", () => (began = performance.now()), true);
  while ((await autoplay.phase()) !== "over") {
    await autoplay.turn();
    isWaiting = true;
    await autoplay.phase();
    isWaiting = false;
    gaps.push((performance.now() - began) / 1000);
  }
  return [gaps, frames];
}"""


def play(
    browser: Browser, server: ServerProcess, game: str, edition: str, level: str, slowdown: int
) -> tuple[list[float], list[float]]:
    """One game's gaps in seconds, and its frames in milliseconds."""
    seat = server.open(game, ["human", *[level] * 3], edition=edition, auto_forced=True)
    player = Player(browser, server.url, "touch", (390, 844), "normal", {"sound": True}).sit(seat)
    tools = player.context.new_cdp_session(player.page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    player.press("#prompt")  # a tap, without which the browser plays no sound
    gaps, frames = player.page.evaluate(PLAY)
    player.context.close()
    assert not player.errors, player.errors
    return gaps, frames


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="1 plays five games of each edition")
    parser.add_argument("--level", default="normal")
    parser.add_argument(
        "--slowdown", type=int, default=1, help="slow the browser's CPU by this factor"
    )
    given = parser.parse_args()
    print("| Edition | Waiting, mean | Waiting, most | Longest gap | Frames over 50 ms |")
    print("| --- | --- | --- | --- | --- |")
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(folder, **UNLIMITED) as server,
        sync_playwright() as tools,
    ):
        browser = tools.chromium.launch(executable_path=CHROMIUM)
        for book in (GAMES[name] for name in BUILT_IN):
            for edition in book.edition.built_in_names():
                games = [
                    play(browser, server, book.name, edition, given.level, given.slowdown)
                    for _ in range(max(1, round(5 * given.scale)))
                ]
                waits = [sum(gaps) for gaps, _ in games]
                longest = max(max(gaps) for gaps, _ in games)
                slow = statistics.mean(ms > SLOW_FRAME for _, frames in games for ms in frames)
                print(
                    f"| {book.title}, {edition} | {statistics.mean(waits):.1f} s "
                    f"| {max(waits):.1f} s | {longest:.1f} s | {slow:.1%} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
