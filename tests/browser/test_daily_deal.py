"""Par, sharing and the streak, on a phone."""

import re

from playwright.sync_api import expect

from tests.support.callers import play_out
from tests.support.people import Person

PHONE = {"by": "touch", "size": (360, 640)}


def test_a_result_is_held_against_par_shared_and_found_on_another_device(visit, server):
    kim, lou = Person(server), Person(server, "Lou")
    play_out([seat := kim.play_deal("klunker")])
    player = visit(**PHONE).become(kim.another_device())
    page = player.page
    page.goto("/")
    expect(page.locator(".streak")).to_contain_text("Day 1 of your streak.")
    player.press(page.get_by_role("link", name="Daily deal, finished today"))
    expect(page.locator(".par")).to_have_count(3)
    expect(page.locator(".streak .played")).to_have_count(1)

    player.button("Compare with Expert")
    expect(page.locator(".two-games > div")).to_have_text([re.compile("Kim"), re.compile("Expert")])
    page.go_back()
    player.button("Share")
    title, lead, picture, link = page.locator("dialog textarea").input_value().split("\n")
    facts, view = kim.get("/deals/klunker"), seat.state()["view"]
    leads = [facts["results"][0]["lead"], *facts["par"].values()]
    assert [int(each) for each in re.findall(r"[-+]?\d+", lead)] == leads
    assert (title.startswith("Klunker · "), len(picture)) == (True, view["round"])
    assert (picture[-1] == "▲") == (view["winners"] == [seat.seat])

    friend = visit(preferences={"name": "Lou"}, **PHONE).become(lou)
    friend.page.goto(link)
    expect(friend.page.locator("h1")).to_contain_text("A challenge from Kim")
    expect(friend.page.locator(".figures")).to_have_count(0)
    friend.button("Play this deal")
    friend.page.wait_for_url("**/t/*")
    play_out([lou.play_deal("klunker")])
    friend.page.goto("/deals/klunker")
    friend.button("Compare with Kim")
