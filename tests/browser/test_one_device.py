"""Several people at one device."""

import re

import pytest
from playwright.sync_api import expect

WATCH_FOR_A_HAND = """
new MutationObserver(() => window.glimpsed ||= !!document.querySelector(".hand"))
  .observe(document, { childList: true, subtree: true })"""


def test_seats_on_one_device_have_a_curtain_between_them(visit, server):
    callers = server.full_table()
    player = visit()
    player.page.add_init_script(WATCH_FOR_A_HAND)
    player.sit(*callers).page.wait_for_selector(".curtain .primary")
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


def test_the_curtain_falls_when_a_pick_is_confirmed_even_offline(visit, server):
    player = visit().sit(*server.full_table("fundstuecke"))
    player.press(".curtain .primary")
    confirm = player.choose()
    player.context.set_offline(True)
    player.press(confirm)
    expect(player.page.locator(".curtain")).to_be_visible()
    assert not player.has(".garage")
    player.forgive_outages()


def test_with_the_curtain_down_the_writer_of_a_line_is_chosen(visit, server):
    callers = server.full_table()
    player = visit().sit(*callers)
    player.page.get_by_label("Say something").fill("Hello")
    player.button("Send")
    expect(player.page.get_by_role("alert")).to_contain_text("who is writing")
    player.page.get_by_label("Who is writing?").select_option("2")
    player.button("Send")
    expect(player.page.locator(".chat")).to_have_text(f"{callers[2].state()['players'][2]}: Hello")


def test_a_seat_can_leave_the_device_without_showing_the_next(visit, server):
    first, second, _ = server.full_table()
    player = visit().sit(first, second)
    player.press(".curtain .primary")
    player.button("Menu")
    player.press(player.page.get_by_text("Move my seat to another device"))
    player.button("Take the seat off this device")
    player.press(".yes")
    player.button("Look at my cards")
    expect(player.page.locator("dialog .sheet > button")).to_have_text(
        [f"I am {second.state()['players'][1]}"]
    )
    assert not player.has(".hand")
    assert first.token not in player.page.evaluate("JSON.stringify(localStorage)")


@pytest.mark.parametrize("size", [(360, 640), (740, 360), (1280, 720)])
def test_however_late_a_second_tap_comes_it_lifts_no_curtain(visit, server, size):
    callers = server.full_table("fundstuecke", ["human"] * 6)
    player = visit(size=size).sit(*callers)
    player.press(".curtain .primary")
    expect(player.page.locator("#prompt .tag")).to_have_text(callers[0].state()["players"][0])
    confirm = player.page.locator(player.choose())
    was = confirm.bounding_box()
    player.press(confirm)
    lifters = player.page.get_by_role("button", name=re.compile("I am (Guest|Host)"))
    expect(lifters).to_have_count(1)
    now = lifters.bounding_box()
    assert now["y"] + now["height"] < was["y"]
