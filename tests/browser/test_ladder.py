"""The ladder and its rivals, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.audit import Audit
from tests.support.callers import Caller, play_out
from tests.support.climbing import climb, follow_hints, win
from tests.support.people import Person, ok

PHONE = {"by": "touch", "size": (360, 640)}


@pytest.mark.integration
def test_from_the_first_game_to_the_third_table_a_shared_deal_and_another_device(visit, server):
    kim = Person(server)
    player = visit(**PHONE).become(kim)
    page = player.page
    page.goto("/")
    player.press(".klunker .learn")
    player.finish()
    player.button("Play a real game: the ladder's table 1")
    rung = 1
    while rung < 3:
        expect(page.locator(".board .face")).to_have_count(2)
        seat = kim.seat_at(page.url.rpartition("/")[2])
        has_won = seat.seat in follow_hints(seat)["view"]["winners"]
        rung += has_won
        player.button(f"On to table {rung}" if has_won else f"Try table {rung} again")
    expect(page.locator(".board .face")).to_have_count(3)
    third = page.url

    page.goto("/")
    player.press(page.locator(".klunker").get_by_role("link", name="Daily deal"))
    player.button("Play this deal")
    player.hurry()
    player.press(".results .next")
    expect(page.locator(".par")).to_have_count(3)
    player.button("Share")
    shared = page.locator("dialog textarea").input_value()

    laptop = visit().become(kim.another_device())
    laptop.page.goto("/")
    expect(laptop.page.locator(".streak")).to_contain_text("Day 1 of your streak.")
    laptop.press(laptop.page.get_by_role("link", name="Daily deal, finished today"))
    laptop.button("Share")
    expect(laptop.page.locator("dialog textarea")).to_have_value(shared)
    laptop.page.goto("/")
    laptop.press(laptop.page.get_by_role("link", name="Ladder: table 3 of 12"))
    expect(laptop.page.locator(".rung.won")).to_have_count(2)
    (audit := Audit(laptop)).check("ladder", ".rival-card")
    assert audit.violations() == {}
    laptop.button("Go on at table 3")
    laptop.page.wait_for_url(third)


@pytest.mark.integration
def test_a_loss_offers_the_takeaway_and_another_try(visit, server):
    kim = Person(server)
    win(kim, 1)
    while (seat := Caller(kim, **ok(climb(kim, 2)))).seat in play_out([seat])["view"]["winners"]:
        pass
    player = visit(**PHONE).become(kim)
    player.page.goto(f"/t/{seat.table}")
    expect(player.page.locator(".takeaway")).not_to_contain_text("is looking")
    player.button("Try table 2 again")
    expect(player.page.locator(".board")).to_contain_text("Fritz")


def test_picking_a_level_seats_rivals_who_have_cards_and_react_a_few_times(visit, server):
    player = visit(**PHONE)
    page = player.page
    page.goto("/")
    player.press(".fundstuecke .play")
    expect(page.locator(".board .face")).to_have_count(3)
    player.press(page.locator(".yard:has(.face) .details").first)
    expect(page.locator(".rival-card")).to_contain_text("as often as a plain “Normal” bot")
    page.go_back()
    page.evaluate(
        """() => new MutationObserver(() => {
          const said = document.querySelector(".reaction")?.textContent;
          if (said) (window.reactions ??= new Set()).add(said);
        }).observe(document.body, {childList: true, subtree: true})"""
    )
    player.hurry()
    assert 1 <= page.evaluate("window.reactions.size") <= 3
