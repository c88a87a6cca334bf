"""Games against bots."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.games import RECORDS
from tests.support.player import ACTIVE, UNCHOSEN
from tests.support.server import Caller, until

OUT_OF_SIGHT = """() => {
  const off = (element) => {
    const box = element.getBoundingClientRect();
    return box.left < 0 || box.right > innerWidth + 1;
  };
  const small = (element) => Math.min(element.offsetWidth, element.offsetHeight) < 44;
  const all = (selector) => [...document.querySelectorAll(selector)];
  return [
    ...all(".dock button, .bar button").filter((e) => off(e) || small(e)),
    ...all(".board article, .board li, .board .good, .board .card").filter(off),
    ...all(".dock").filter((dock) => dock.getBoundingClientRect().bottom > innerHeight + 1),
    ...all("html, .upper, .dock").filter((e) => e.scrollWidth > innerWidth),
  ].map((element) => element.outerHTML.slice(0, 80));
}"""
SCROLLS = """[...document.querySelectorAll("html, .board, .dock")]
  .some((element) => element.scrollHeight > element.clientHeight + 1)"""
LONG_NAME = "Maximiliane von Hohenstein-Lauenburg"


def full_table(server, game):
    bots = {"klunker": 4, "fundstuecke": 5}[game]
    return server.open(game, ["human"] + ["normal"] * bots, name=LONG_NAME, auto_forced=True)


def test_one_click_starts_a_game_and_a_reload_returns_to_it(visit, game):
    player = visit()
    player.page.goto("/")
    player.press(f".box.{game} .primary")
    player.take_turn()
    player.phase()
    table = player.page.locator(".board").inner_text()
    player.page.reload()
    player.phase()
    assert player.page.locator(".board").inner_text() == table
    player.page.goto("/")
    expect(player.page.locator(".my-tables")).to_contain_text("Your turn")
    player.press(".my-tables a")
    player.phase()
    expect(player.page).to_have_title(re.compile("^Your turn"))
    player.finish()
    for row in player.page.locator(".results tbody tr").all():
        *parts, total = map(int, row.locator("td").all_inner_texts())
        assert sum(parts) == total
    player.button("Rematch")
    player.page.wait_for_selector(ACTIVE)


def test_a_whole_game_by_touch_on_a_small_phone(visit, server, game):
    player = visit(by="touch", size=(360, 700), locale="de").sit(full_table(server, game))

    def check():
        assert player.page.evaluate(OUT_OF_SIGHT) == []

    player.finish(check)
    check()
    expect(player.page.get_by_role("button", name="Revanche")).to_be_visible()


def test_a_whole_game_by_keyboard(visit, server, game):
    player = visit(by="keyboard").sit(full_table(server, game))

    def check():
        assert player.page.evaluate("!!document.activeElement.closest('.dock')")
        assert "Your turn" in "".join(player.page.locator("[aria-live]").all_inner_texts())

    player.finish(check)


@pytest.mark.parametrize("name", ["klunker-standard-5p.json", "fundstuecke-standard-6p.json"])
def test_a_full_table_needs_no_scrolling_at_1440_by_900(visit, server, name):
    source, player = server.upload((RECORDS / name).read_bytes()), visit(locale="de")
    frames = source.call("GET", "/replay").json()["frames"][:-1]
    for frame in frames[:: len(frames) // 10]:
        seat = frame["view"]["to_move"][0]
        branch = source.call("POST", "/branch", line=frame["line"], seat=seat, name=LONG_NAME)
        player.sit(Caller(server, **branch.json())).choose()
        assert not player.page.evaluate(SCROLLS), frame["line"]


def test_the_guided_game_teaches_and_ends(visit, game):
    player, lessons = visit(), set()
    player.page.goto("/")
    player.press(player.page.locator(f".box.{game}").get_by_role("button", name="Teach me"))

    def read():
        while player.has(".guide"):
            lessons.add(player.page.locator(".guide").get_attribute("data-lesson"))
            player.button("Got it")

    player.finish(read)
    assert len(lessons) >= 3
    expect(player.page.get_by_role("link", name="On to a full game")).to_be_visible()


def test_a_selection_and_the_focus_survive_other_moves(visit, server):
    me, other, _ = server.full_table("fundstuecke")
    player = visit(by="keyboard").sit(me)
    player.press('[data-move="pick 4"]')
    other.move("pick 1")
    other.call("POST", "/chat", text="<img src=x> hello")
    expect(player.page.locator(".chronicle")).to_contain_text("<img src=x> hello")
    expect(player.page.locator('[data-move="pick 4"][aria-pressed="true"]')).to_be_focused()


def at_the_safes(server):
    players = server.full_table()
    for caller in players:
        caller.move(caller.state()["legal_moves"][0], "done")
    return players


def test_a_double_click_under_lag_plays_one_move(visit, server):
    me, *others = at_the_safes(server)
    player, held = visit().sit(me), []
    player.phase()
    player.page.route("**/moves", lambda route: held.append(route))
    player.page.locator(".confirm.pass").dblclick()
    until(lambda: player.page.wait_for_timeout(20) or held)
    held[0].continue_()
    until(lambda: me.state()["turn"] == 3)
    for other in others:
        other.move("pass")
    player.page.wait_for_selector(f'{ACTIVE}[data-phase="buying"]')
    player.page.locator(".confirm").click(force=True)
    expect(player.page.locator(".objection")).to_be_visible()
    assert (len(held), me.state()["turn"], me.state()["view"]["phase"]) == (1, 3, "buying")


@pytest.mark.parametrize("cancel", [False, True])
def test_cards_can_be_lined_up_out_of_turn(visit, server, cancel):
    first, me, last = at_the_safes(server)
    player = visit().sit(me)
    for _ in range(2):
        player.press(UNCHOSEN)
    player.press(".confirm.pass")
    if cancel:
        player.button("Cancel")
    first.move("pass")
    if cancel:
        assert (player.phase(), me.state()["turn"]) == ("safes", 2)
    else:
        until(lambda: last.state()["legal_moves"])
        last.move("pass")
        until(lambda: me.state()["view"]["phase"] == "buying")
        assert sum(me.state()["view"]["safes"][1].values()) == 2


@pytest.mark.parametrize(("motion", "flies"), [("no-preference", True), ("reduce", False)])
def test_cards_travel_unless_motion_is_reduced(visit, server, motion, flies):
    first, me, _ = server.full_table()
    player = visit(speed="normal", reduced_motion=motion).sit(me)
    player.page.evaluate(
        "new MutationObserver(() => window.flew = true).observe(air, {childList: true})"
    )
    first.move(first.state()["legal_moves"][0], "done")
    player.phase()
    assert player.page.evaluate("window.flew === true") == flies


def test_a_game_without_a_board_is_not_offered_and_its_table_says_so(visit, server):
    player = visit(locale="de")
    player.page.goto("/")
    expect(player.page.locator(".box")).to_have_count(2)
    player.page.goto(f"/t/{server.open('dice', ['human', 'random']).table}")
    expect(player.page.locator("h1")).to_contain_text("Für Dice gibt es keinen Spieltisch")


def test_the_first_load_is_small_and_from_one_host(visit, server):
    player = visit()
    player.page.goto("/", wait_until="networkidle")
    loads = player.page.evaluate(
        "performance.getEntries().filter(e => 'transferSize' in e)"
        ".map(e => [e.name, e.transferSize])"
    )
    assert all(name.startswith(server.url) for name, _ in loads)
    assert 20_000 < sum(size for _, size in loads) < 300_000
