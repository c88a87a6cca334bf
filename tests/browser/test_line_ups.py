import pytest
from playwright.sync_api import expect

from tests.support.callers import at_the_safes, until
from tests.support.people import Person
from tests.support.player import UNCHOSEN


def line_up_two(player):
    for _ in range(2):
        player.press(UNCHOSEN)
    player.press(".choice.pass")
    player.press(".confirm")


def test_a_line_up_shows_on_each_device_and_is_played_with_no_page_open(visit, server):
    first, me, last = at_the_safes(server)
    laptop, phone = visit().sit(me), visit(size=(360, 640)).sit(me)
    line_up_two(laptop)
    expect(phone.page.locator(".order-mark")).to_have_count(2)
    laptop.page.reload()
    expect(laptop.page.locator(".consequences")).to_contain_text("and then the safe closes")
    laptop.page.close(), phone.page.close()
    first.move("pass")
    until(lambda: last.state()["legal_moves"])
    last.move("pass")
    until(lambda: me.state()["view"]["phase"] == "buying")
    assert sum(me.state()["view"]["safes"][1].values()) == 2


@pytest.mark.parametrize("in_time", [True, False])
def test_a_cancel_made_offline_is_sent_later_and_tells_the_truth(visit, server, in_time):
    first, me, _ = at_the_safes(server)
    player = visit().sit(me)
    line_up_two(player)
    until(lambda: me.state()["plan"])
    player.context.set_offline(True)
    player.press(".cancel")
    expect(player.page.locator(".consequences")).to_contain_text("may still go in")
    if not in_time:
        first.move("pass")
        until(lambda: me.state()["turn"] == 3)
    player.context.set_offline(False)
    expect(player.page.locator(".choice.pass")).to_be_visible()
    assert (me.state()["plan"], me.state()["turn"]) == ([], 2 if in_time else 3)
    assert ("too late for 1 move" in player.page.get_by_role("alert").inner_text()) != in_time
    player.forgive_outages()


def test_a_line_up_made_and_cancelled_offline_never_goes_in(visit, server):
    first, me, _ = at_the_safes(server)
    player = visit().sit(me)
    player.context.set_offline(True)
    line_up_two(player)
    player.press(".cancel")
    first.move("pass")
    player.context.set_offline(False)
    assert (player.phase(), me.state()["turn"]) == ("safes", 2)
    player.forgive_outages()


def test_a_line_up_from_a_page_that_is_behind_is_dropped_whole_with_a_toast(visit, server):
    me, *_ = at_the_safes(server)
    player = visit().sit(me)
    player.phase()
    player.context.set_offline(True)
    me.move(me.state()["legal_moves"][-2])
    line_up_two(player)
    player.context.set_offline(False)
    expect(player.page.get_by_role("alert")).to_contain_text("the whole line-up was dropped")
    assert (me.state()["plan"], me.state()["turn"]) == ([], 3)
    player.forgive_outages("409")


def test_a_preview_out_of_turn_goes_with_its_cards(visit, server):
    player = visit().sit(at_the_safes(server)[1])
    player.press(".hand .choice")
    expect(player.page.locator(".consequences")).to_contain_text("a set pays 4")
    player.press(".hand .choice")
    expect(player.page.locator(".consequences")).to_have_text(
        "You can line up cards before your turn comes."
    )


def test_at_a_slow_table_a_phone_keeps_room_to_confirm(visit, server):
    _, me, _ = at_the_safes(server, clock=86_400)
    kim = Person(server)
    kim.open(seats=["human", "easy", "easy"])
    player = visit(size=(360, 640), locale="de").become(kim).sit(me)
    player.press(".hand .choice")
    player.page.wait_for_selector(".next-table")
    box = player.page.locator(".confirm").bounding_box()
    assert (box["width"] > 120, box["x"] + box["width"] <= 360) == (True, True)


def test_any_one_move_can_be_taken_out_of_a_line_up_and_put_back(visit, server):
    _, me, _ = at_the_safes(server)
    player = visit().sit(me)
    line_up_two(player)
    first, second, close = until(lambda: me.state()["plan"])
    for control, left in (
        (".hand [aria-pressed=true]", [second, close]),
        (f'[data-move="{first}"][aria-pressed=false]', [second, first, close]),
        (".pass", [second, first]),
        (".pass", [second, first, close]),
    ):
        expect(player.page.locator(".consequences")).to_contain_text("Tap a card")
        player.press(control)
        until(lambda left=left: me.state()["plan"] == left)


@pytest.mark.integration
def test_the_dock_is_true_while_the_page_catches_up_with_a_line_up(visit, server):
    me = server.open(seats=["human", "normal", "normal"])
    me.move(me.state()["legal_moves"][0], "done")
    player = visit(speed="slow").sit(me)
    player.phase()
    player.page.evaluate("""() => new MutationObserver(() => {
      const [said, cancel] = [".consequences", ".cancel"].map((it) => document.querySelector(it));
      (window.seen ??= {})[said.textContent.trim()] = Boolean(cancel);
    }).observe(app, { subtree: true, childList: true, characterData: true })""")
    line_up_two(player)
    until(lambda: me.state()["turn"] > 4)
    player.phase()
    seen = player.page.evaluate("seen")
    assert seen["Your line-up has been played."] is False
    assert all(cancel for said, cancel in seen.items() if "as your turns come" in said)
