"""Firefox, WebKit, and Chromium with its back-forward cache."""

import json
from contextlib import suppress

import pytest

from tests.support import browsers
from tests.support.callers import until
from tests.support.games import SHORT
from tests.support.people import Person
from tests.support.player import AUTOPLAY, IN_SIGHT

PREFERENCES = {"speed": "instant", "language": "de", "sound": True}
NOTE_ERRORS = """window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));"""
DRAG = """const slider = document.querySelector("[type=range]");
for (let step = 0; step <= 130; step++) {
  slider.value = step < 130 ? step % 2 : slider.max;
  slider.dispatchEvent(new Event("input"));
  await new Promise(queueMicrotask);
}"""


class Tab:
    def __init__(self, run, server):
        self.run, self._url = run, server.url
        self.go("/", ".box")
        run(f"localStorage['bricabrac.preferences'] = {json.dumps(json.dumps(PREFERENCES))}")

    def leave(self, code, selector):
        """Do something that may lead to another page, and wait for what is to be there."""
        self.run(f"setTimeout(() => {{ {code} }})")
        self.wait_for(f"document.querySelector({json.dumps(selector)})")

    def go(self, path, selector):
        self.leave(f"location.href = '{self._url}{path}'", selector)

    def press(self, button, selector):
        self.leave(f"document.querySelector('{button}').click()", selector)

    def wait_for(self, condition):
        def holds():
            with suppress(browsers.ScriptError):  # between two pages
                return self.run(f"return Boolean({condition})")

        until(holds)

    def play(self):
        self.run(NOTE_ERRORS + AUTOPLAY.read_text() + IN_SIGHT.read_text())
        self.run("inSight.mostOrders = 7; await autoplay.finish()")
        positions, faults = self.run("return inSight.report()")
        assert (positions > 10, faults) == (True, {})


@pytest.mark.integration
@pytest.mark.parametrize("launch", [browsers.firefox, browsers.webkit, browsers.chromium])
def test_a_short_game_of_each_kind_and_its_replay(server, tmp_path, launch):
    with launch(tmp_path) as run:
        tab = Tab(run, server)
        for game, edition in SHORT.items():
            me = server.open(game, ["human", *["easy"] * 3], edition=edition, auto_forced=True)
            tab.go(f"/t/{me.table}#seat={me.token}", f".{game} .dock")
            tab.play()
            tab.press(".more-steps", ".after-game")
            tab.press(".after-game button", ".transport")
            run(DRAG)
            tab.wait_for(f"location.hash.includes('line={len(me.state()['view']['log'])}')")
            tab.leave("history.back()", ".results")
            assert run("return errors") == []


@pytest.mark.integration
@pytest.mark.parametrize("launch", [browsers.firefox, browsers.webkit])
def test_games_outlast_wiped_storage_until_the_device_is_removed(server, tmp_path, launch):
    """Chromium has the same in test_players.py."""
    laptop = Person(server)
    table = laptop.open(seats=["human", "easy", "easy"]).table
    with launch(tmp_path) as run:
        tab = Tab(run, server)
        tab.go(f"/join#{laptop.post('/me/devices')['key']}", ".lone .primary")
        tab.press(".lone .primary", ".table-row")
        assert run("localStorage.clear(); return document.cookie") == ""
        tab.go(f"/t/{table}", ".dock[data-active=true]")
        own = laptop.get("/me")
        (device,) = {each["id"] for each in own["devices"]} - {own["device"]}
        laptop.call("DELETE", f"/me/devices/{device}")
        tab.wait_for("document.querySelector('.toast') && !document.querySelector('.hand')")


def test_back_returns_to_a_living_page_from_the_cache(server, tmp_path):
    with browsers.chromium(tmp_path) as run:
        tab = Tab(run, server)
        run("window.cached = true")
        tab.press(".box.klunker .play", ".dock[data-active=true]")
        run("window.cached = true;" + AUTOPLAY.read_text())
        tab.leave("history.back()", ".my-tables .tag.urgent")
        assert run("return [window.cached, document.querySelector('.play').disabled]") == [
            True,
            False,
        ]
        tab.leave("history.forward()", ".dock[data-active=true]")
        assert run("await autoplay.turn(); return [window.cached, await autoplay.phase()]") == [
            True,
            "safes",
        ]
