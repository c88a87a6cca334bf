"""Waiting for bots, and what is heard and felt meanwhile. The page's clock is moved by hand."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.callers import until
from tests.support.games import mainly
from tests.support.player import ACTIVE

LISTEN = """
  const { resume } = AudioContext.prototype, { start } = AudioScheduledSourceNode.prototype;
  AudioContext.prototype.resume = function () { // as in Safari
    if (/click|touchend|key/.test(window.event?.type)) resume.call(this).then(() => (awake = true));
  };
  Object.assign(window, { awake: false, notes: 0, buzzes: 0, locks: 0 });
  AudioScheduledSourceNode.prototype.start = function (when) {
    notes++;
    start.call(this, when);
  };
  navigator.vibrate = () => buzzes++;
  navigator.wakeLock.request = async () => ({ release: () => locks--, held: ++locks });"""


class Paused:
    """A seat against three bots, on a page whose time stands still."""

    def __init__(self, visit, server, game):
        self.seat, self._latest = server.open(game, ["human", *["normal"] * 3]), {}
        player = visit(speed="normal", size=(390, 844), reduced_motion="reduce")
        self.page = player.page
        self.page.on("websocket", lambda socket: socket.on("framereceived", self._note))
        self.page.clock.install(time=0)
        player.sit(self.seat).phase()
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 1)

    def _note(self, frame):
        self._latest = (state if "table" in (state := json.loads(frame)) else None) or self._latest

    def move(self):
        """Move, and wait until the page has heard all that the bots do."""
        self.seat.move(self.seat.state()["legal_moves"][-1])
        turn = self.seat.state()["turn"]

        def has_heard():
            self.page.evaluate("0")
            state = self._latest
            return state["turn"] == turn and (state["legal_moves"] or state["status"] == "over")

        until(has_heard)
        self.page.evaluate("0")

    def is_waiting(self):
        return not self.page.locator(f"{ACTIVE}, .results").count()


@mainly("klunker")
@pytest.mark.integration
def test_no_gap_of_a_whole_game_is_longer_than_four_seconds(visit, server, game):
    table, gaps = Paused(visit, server, game), 0
    while table.seat.state()["status"] == "playing":
        table.move()
        gaps += table.is_waiting()
        table.page.clock.run_for(3900)
        assert not table.is_waiting()
    assert gaps > 5


def test_a_tap_on_the_table_or_escape_skips_to_the_players_turn(visit, server):
    table = Paused(visit, server, "klunker")
    page = table.page
    for skip in (lambda: page.mouse.click(200, 300), lambda: page.keyboard.press("Escape")):
        while not table.is_waiting():
            table.move()
        skip()
        page.wait_for_selector(ACTIVE)
        expect(page.locator("dialog")).to_have_count(0)


def test_only_what_all_can_see_makes_a_sound_and_a_mute_is_remembered(visit, server):
    first, me, _ = server.full_table()
    player = visit(preferences={"sound": None})
    page = player.page
    page.add_init_script(LISTEN)
    player.sit(me).press("#prompt")
    page.wait_for_function("() => awake")
    first.move(first.state()["legal_moves"][0], "done")
    page.wait_for_function("() => notes > 0 && buzzes === 1")
    page.evaluate("notes = 0")
    confirm = player.choose()
    assert page.evaluate("notes") == 0
    player.button("Sound")
    page.reload()
    expect(page.get_by_role("button", name="Sound")).to_have_attribute("aria-pressed", "false")
    player.press(confirm)
    expect(page.locator(".seat-1 .window .card")).to_have_count(1)
    assert page.evaluate("notes + buzzes") == 0


def test_the_screen_stays_on_with_other_people_and_for_a_spectator(visit, server):
    player = visit()
    player.page.add_init_script(LISTEN)
    seats = server.full_table()
    player.sit(seats[0]).page.wait_for_function("() => locks === 1")
    for seat in seats:
        seat.call("POST", "/abandon")
    player.page.wait_for_function("() => locks === 0")
    alone = server.open(seats=["human", "easy", "easy"])
    player.sit(alone).take_turn()
    assert player.page.evaluate("locks") == 0
    player.page.goto(f"/t/{alone.table}#watch")
    player.page.wait_for_function("() => locks === 1")
