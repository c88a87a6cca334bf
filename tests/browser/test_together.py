"""Several people at one table."""

import tomlkit
from playwright.sync_api import expect

from tests.support.games import SHORT
from tests.support.player import ACTIVE
from tests.support.server import Server, until

WATCH_FOR_A_HAND = """
new MutationObserver(() => window.glimpsed ||= !!document.querySelector(".hand"))
  .observe(document, { childList: true, subtree: true })"""
OVER = '.dock[data-phase="over"]'


def test_three_browsers_and_a_bot_outlast_a_dead_line_and_a_dead_server(visit, tmp_path, game):
    with Server(tmp_path) as server:
        host, *guests = players = [
            visit(server, size=size) for size in ((1440, 900), (768, 1024), (360, 700))
        ]
        host.page.goto("/")
        host.press(host.page.locator(f".box.{game}").get_by_role("button", name="With friends"))
        host.page.locator("dialog input").fill("Host")
        host.button("Open a table")
        link = host.page.get_by_label("Invitation link").input_value()
        (tmp_path / "short.toml").write_text(tomlkit.dumps(SHORT[game]))
        host.page.set_input_files("input[type=file]", tmp_path / "short.toml")
        expect(host.page.locator(".bar h1")).to_contain_text("custom")
        for number, guest in enumerate(guests):
            guest.page.goto(link)
            guest.page.get_by_label("Your name").fill(f"<i>Guest {number}")
            guest.button("Take a seat")
            expect(host.page.locator(".places")).to_contain_text(f"<i>Guest {number}")
        host.page.locator(".places select").select_option("normal")
        host.button("Start the game")

        def one_turn():
            due = until(lambda: next((p for p in players if p.has(f"{ACTIVE}, {OVER}")), None))
            if due.phase() != "over":
                due.take_turn()

        for _ in range(4):
            one_turn()
        guests[0].context.set_offline(True)
        expect(guests[0].page.locator(".offline")).to_be_visible()
        guests[0].context.set_offline(False)
        for _ in range(4):
            one_turn()
        server.kill()
        expect(host.page.locator(".offline")).to_be_visible()
        server.start()
        until(lambda: one_turn() or all(player.has(OVER) for player in players), 400)
        assert len({player.page.locator(".results table").inner_text() for player in players}) == 1
    for player in players:
        player.errors[:] = [
            error for error in player.errors if "net::" not in error and "WebSocket" not in error
        ]


def test_a_silent_socket_is_noticed_shown_and_resumed(visit, server):
    first, me, _ = server.full_table()
    player, lines = visit(), []

    def relay(page_side):
        server_side = page_side.connect_to_server()
        lines.append(server_side)

    player.page.route_web_socket("**/live", relay)
    player.page.clock.install()
    player.sit(me)
    lines[0].on_message(lambda _: None)
    first.move(first.state()["legal_moves"][0], "done")
    player.page.clock.pause_at(player.page.evaluate("Date.now()") / 1000 + 20)
    expect(player.page.locator(".offline")).to_be_visible()
    player.page.clock.resume()
    assert (player.phase(), len(lines)) == ("windows", 2)


def test_a_move_whose_answer_was_lost_is_sent_again(visit, server):
    me = server.full_table()[0]
    player = visit().sit(me)
    player.page.route("**/moves", lambda route: route.abort(), times=1)
    player.take_turn()
    expect(player.page.locator(".chronicle")).to_contain_text("in the window")
    assert me.state()["turn"] == 2
    assert "ERR_FAILED" in player.errors.pop()


def test_seats_on_one_device_have_a_curtain_between_them(visit, server):
    callers = server.full_table()
    player = visit()
    player.page.add_init_script(WATCH_FOR_A_HAND)
    player.sit(*callers).page.wait_for_selector(".curtain button:nth-child(3)")
    assert not player.page.evaluate("window.glimpsed")
    assert "seat=" not in player.page.url
    for caller in callers:
        expect(player.page.locator("#prompt")).to_contain_text(
            f"Pass the device to {caller.state()['players'][caller.seat]}"
        )
        assert not player.has(".hand")
        player.press(".curtain .primary")
        player.take_turn()
    player.page.goto(f"/t/{callers[0].table}#watch")
    expect(player.page.locator("#prompt")).to_contain_text("is at the safe")
    assert not player.has(".hand, .curtain")


def test_a_seat_moves_to_another_device_goes_to_a_bot_and_comes_back(visit, server):
    absent, me, _ = server.full_table()
    scratch, phone = visit().sit(me), visit()
    scratch.button("Menu")
    phone.page.goto(scratch.page.get_by_label("Move my seat to another device").input_value())
    phone.button("Let a bot step in")
    expect(phone.page.locator(".chronicle")).to_contain_text("by a bot")
    owner = visit().sit(absent)
    owner.button("Take the seat back")
    expect(phone.page.locator(".chronicle")).to_contain_text("takes the seat back")
