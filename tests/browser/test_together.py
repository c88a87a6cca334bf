"""Several people at one table."""

import re

import pytest
import tomlkit
from playwright.sync_api import expect

from tests.support.callers import play_out, until
from tests.support.games import SHORT
from tests.support.player import ACTIVE
from tests.support.server import ServerProcess

OVER = ".results"


@pytest.mark.integration
def test_three_browsers_and_a_bot_outlast_a_dead_line_and_a_dead_server(visit, tmp_path):
    game = "klunker"
    with ServerProcess(tmp_path) as server:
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
        expect(host.page.locator(".bar h1")).to_contain_text("House rules: custom")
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
                due.hurry("turn")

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
        player.forgive_outages()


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


def test_a_seat_moves_to_another_device_goes_to_a_bot_and_comes_back(visit, server):
    absent, me, _ = server.full_table()
    laptop, phone = visit().sit(me), visit()
    laptop.button("Menu")
    laptop.press(laptop.page.get_by_text("Move my seat to another device"))
    phone.page.goto(laptop.page.get_by_label("Private link").input_value())
    phone.button("Let a bot step in")
    phone.press(".yes")
    expect(phone.page.locator(".chronicle")).to_contain_text("by a bot")
    owner = visit().sit(absent)
    owner.button("Take the seat back")
    expect(phone.page.locator(".chronicle")).to_contain_text("takes the seat back")


@pytest.mark.integration
def test_a_rematch_is_told_on_any_page_and_its_clock_waits(visit, server):
    callers = server.full_table(clock=600, edition=SHORT["klunker"])
    play_out(callers)
    asker, studying, elsewhere = (visit().sit(caller) for caller in callers)
    for player in (studying, elsewhere):
        player.page.clock.install()
    studying.page.reload()
    studying.button("Menu"), studying.button("Replay")
    elsewhere.sit(server.open(seats=["human", "easy", "easy"]))
    asker.button("Rematch")
    expect(asker.page.locator(".dock")).to_contain_text("has not come to the rematch yet")
    for player in (studying, elsewhere):
        player.page.clock.fast_forward(10_000)
        assert not asker.has("[role=timer]")
        expect(player.page.locator(".invitation")).to_contain_text(
            "A rematch is waiting for you: Klunker"
        )
        player.button("Join")
    expect(asker.page.get_by_role("timer")).to_be_visible()


def test_chat_lines_typed_under_lag_arrive_whole_and_in_order(visit, server):
    player, held = visit().sit(server.full_table()[0]), []
    player.page.route("**/chat", lambda route: held.append(route), times=1)
    player.page.get_by_label("Say something").press_sequentially("first line\nsecond ")
    until(lambda: player.page.wait_for_timeout(20) or held)
    held[0].continue_()
    expect(player.page.locator(".chat")).to_have_count(1)
    player.page.keyboard.type("line\n")
    expect(player.page.locator(".chat")).to_have_text(
        [re.compile(": first line"), re.compile(": second line")]
    )


def test_a_name_in_another_direction_leaves_its_sentence_in_order(visit, server):
    host = server.open(seats=["human", "easy", "easy"], name="\u05d3\u05df")
    host.call("POST", "/chat", text="12 a" + "\u0301" * 200)
    line = visit().sit(host).page.locator(".chat")
    left_of = """(line, text) => {
      const [range, node] = [new Range(), line.firstChild];
      range.setStart(node, node.data.indexOf(text));
      range.setEnd(node, node.data.indexOf(text) + 1);
      return range.getBoundingClientRect().left;
    }"""
    assert (
        line.evaluate(left_of, "\u05d3") < line.evaluate(left_of, ":") < line.evaluate(left_of, "1")
    )
    assert line.inner_text().count("\u0301") == 4


def test_whoever_cannot_sit_down_is_told_that_they_are_watching(visit, server):
    host = server.open(seats=["human", "easy", "easy"], auto_start=False)
    page = visit().page
    page.goto(f"/t/{host.table}")
    expect(page.locator(".box h2")).to_have_text("You are watching Klunker")
    page.get_by_text("Big screen", exact=True).click()
    expect(page.get_by_label("Link for spectators")).to_have_value(
        re.compile(f"{host.table}#watch")
    )
    host.call("POST", "/start")
    expect(page.locator("#prompt")).to_contain_text("You are watching")


def test_whoever_abandons_comes_last_however_well_the_bot_does(visit, server):
    leaver, stayer = server.full_table("fundstuecke", ["human", "human", "random"])
    leaver.call("POST", "/abandon")
    play_out([stayer])
    page = visit().sit(leaver).page
    expect(page.locator("#headline")).to_have_text("You came 3rd of 3")
    expect(page.locator(".results tbody tr").last).to_have_class(re.compile("own"))
