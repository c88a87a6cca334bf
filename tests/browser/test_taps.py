"""Every confirming control, tapped twice. The page's clock is held, so the gaps are exact."""

from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.support.callers import at_the_safes, play_out, until
from tests.support.games import RECORDS, SHORT, thorough
from tests.support.player import UNCHOSEN

NOTE_CLICKS = """addEventListener("click", ({ target }) => {
  if (target.closest("button, a, select, label, summary")) sessionStorage.clicks++;
}, true)"""
HARMLESS = "preview", "qr", "overview", "/me"  # however often they are asked for
PHONE = {"by": "touch", "size": (360, 640)}


class Fumbler:
    """With lag, the server hears of the first tap only after the second."""

    def __init__(self, player, gap, lag):
        self.player, self.page, self._gap, self._lag = player, player.page, gap, lag
        self.page.clock.install()
        self.page.add_init_script(NOTE_CLICKS)

    def twice(self, target, requests=1):
        page, asked, done = self.page, [], []

        def intercept(route):
            reads = route.request.method == "GET" or route.request.url.endswith(HARMLESS)
            if not reads:
                asked.append(route)
            if reads or not self._lag:
                route.continue_()

        def note(request):
            done.extend(route for route in asked if route.request == request)

        def wait_for_answers():
            until(lambda: page.wait_for_timeout(20) or len(done) >= requests)
            page.wait_for_timeout(150)

        control = (page.locator(target) if isinstance(target, str) else target).first
        control.tap(trial=True)
        box = control.bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.route("**/api/**", intercept)
        page.on("requestfinished", note)
        page.clock.pause_at(page.evaluate("sessionStorage.clicks = 0, Date.now()") / 1000 + 2)
        page.touchscreen.tap(*spot)
        if not self._lag:
            wait_for_answers()
        with suppress(Error):  # the first tap may be taking it to another page
            page.clock.run_for(self._gap)
        page.touchscreen.tap(*spot)
        until(lambda: page.wait_for_timeout(20) or len(asked) >= requests)
        for route in asked if self._lag else ():
            route.continue_()
        page.clock.resume()
        wait_for_answers()
        page.wait_for_selector(".bar")
        page.unroute("**/api/**")
        page.remove_listener("requestfinished", note)
        assert (page.evaluate("Number(sessionStorage.clicks)"), len(asked)) == (1, requests), target

    def button(self, name, requests=1):
        self.twice(self.page.get_by_role("button", name=name, exact=True), requests)


EACH_WAY = [(400, False), (50, True), thorough((50, False)), thorough((400, True))]


@pytest.fixture(params=[EACH_WAY[0], thorough(EACH_WAY[1]), *EACH_WAY[2:]], ids=str)
def fumbler(visit, request):
    return Fumbler(visit(**PHONE), *request.param)


@pytest.mark.parametrize("fumbler", EACH_WAY, ids=str, indirect=True)
def test_at_klunker(fumbler, server):
    me, *others = server.full_table()
    player = fumbler.player.sit(me)
    fumbler.twice(player.choose())
    for other in others:
        other.move(other.state()["legal_moves"][0], "done")
    player.phase()
    player.press(".hand .choice")
    fumbler.twice(".confirm")
    player.press(".choice.pass")
    fumbler.twice(".confirm")
    fumbler.twice(".cancel")
    assert (me.state()["turn"], me.state()["plan"]) == (3, [])
    for other in others:
        other.move("pass")
    player.phase()
    player.press(".choice.pass")
    fumbler.twice(".confirm")
    for other in others:
        other.move(f"buy {other.seat}")
    fumbler.twice(player.choose())
    assert (me.state()["turn"], me.state()["view"]["round"]) == (5, 2)


def test_at_fundstuecke_on_one_device(fumbler, server):
    callers = server.full_table("fundstuecke")
    player = fumbler.player.sit(*callers)
    for card in (1, 2, 3):
        fumbler.twice(".curtain .primary", requests=0)
        player.press(f'[data-move="pick {card}"]')
        fumbler.twice(".confirm")
        assert (player.has(".curtain"), player.has(".pieces")) == (True, False)
    player.press(".curtain .primary")
    fumbler.twice(player.choose())
    player.press(".curtain .primary")
    player.button("Menu")
    fumbler.button("Let a bot play for me", requests=0)
    fumbler.twice(".yes")
    fumbler.button("Take the seat back")


@pytest.mark.integration
def test_from_the_home_page_through_the_waiting_room(fumbler, server):
    player, page = fumbler.player, fumbler.page
    for button in (".learn", ".play"):
        page.goto("/")
        fumbler.twice(f".box.klunker {button}")
    host = server.open(seats=["human"] * 4, auto_start=False)
    page.goto(f"/t/{host.table}")
    page.get_by_label("Your name").fill("Kim")
    fumbler.button("Take a seat")
    host = server.open(seats=["easy", "human", "easy", "easy"], auto_start=False)
    player.sit(host)
    fumbler.button("Remove seat 1")
    assert host.state()["players"] == ["Host", "Jade", "Onyx"]
    fumbler.button("Add a seat")
    host.join("Guest")
    fumbler.button("Free the seat", requests=0)
    fumbler.twice(".yes")
    fumbler.button("Remove seat 4")
    page.get_by_label("Say something").fill("Ready")
    fumbler.button("Send")
    fumbler.button("Start the game")


@pytest.mark.integration
def test_after_the_end(fumbler, server):
    me = server.open(seats=["human", "easy", "easy"], edition=SHORT["klunker"])
    play_out([me])
    fumbler.player.sit(me)
    fumbler.button("More", requests=0)
    fumbler.button("Replay", requests=0)
    fumbler.button("Play on from here", requests=0)
    fumbler.button("Start the game")
    fumbler.player.sit(me)
    fumbler.button("Rematch")
    fumbler.page.goto("/")
    fumbler.button("Abandon this game of Klunker", requests=0)
    fumbler.twice(".yes")


@pytest.mark.integration
def test_as_people_come_and_go(fumbler, server):
    player, page = fumbler.player, fumbler.page
    page.goto("/")
    player.button("With friends")
    page.locator("dialog input").fill("Kim")
    fumbler.button("Open a table")
    page.get_by_label("Name, on this device").fill("Lou")
    fumbler.button("Add player")
    player.sit(server.full_table()[1])
    fumbler.button("Let a bot step in", requests=0)
    fumbler.twice(".yes")
    player.button("Menu")
    player.press(page.get_by_text("Move my seat to another device"))
    page.get_by_label("Private link").wait_for()
    fumbler.button("Take the seat off this device", requests=0)
    fumbler.twice(".yes")
    me, other = server.full_table(seats=["human", "human", "easy"], edition=SHORT["klunker"])
    play_out([me, other])
    player.sit(me)
    rematch = other.call("POST", "/rematch").json()["table"]
    page.clock.run_for(10_000)
    fumbler.button("Join", requests=0)
    page.wait_for_url(f"**/t/{rematch}")


def test_a_late_tap_on_cancel_does_nothing(visit, server):
    first, me, _ = at_the_safes(server)
    player = visit(**PHONE)
    page = player.page
    page.clock.install()
    player.sit(me).press(".hand .choice")
    player.press(".confirm")
    page.locator(".cancel").tap(trial=True)
    box = page.locator(".cancel").bounding_box()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    first.move("pass")
    expect(page.locator(".choice.pass")).to_be_visible()
    page.clock.run_for(300)
    for share in (0.1, 0.9):
        page.touchscreen.tap(box["x"] + share * box["width"], box["y"] + 20)
    assert not player.has("[aria-pressed=true], .objection")
    assert (me.state()["turn"], me.state()["plan"]) == (3, [])


def test_a_thief_who_would_leave_empty_handed_is_asked_first(visit, server):
    source = server.upload((RECORDS / "fundstuecke-standard-4p.json").read_bytes())
    frames = source.call("GET", "/replay").json()["frames"]
    theft = next(
        n
        for n, frame in enumerate(frames)
        if any("steal" in said["say"] for said in frame["story"])
    )
    line, (seat,) = frames[theft - 1]["line"], frames[theft - 1]["view"]["to_move"]
    me = source.branch(line, seat)
    player, turn = visit(**PHONE).sit(me), me.state()["turn"]
    player.phase()
    player.press(".confirm")
    expect(player.page.locator("dialog")).to_contain_text("You could still")
    player.button("No, go back")
    assert (me.state()["turn"], player.has(UNCHOSEN)) == (turn, True)
    player.press(".confirm")
    player.press(".yes")
    until(lambda: me.state()["turn"] == turn + 1)
