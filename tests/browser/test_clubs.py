"""A club and its daily deal, from the pages."""

import pytest
from playwright.sync_api import expect

from tests.support.callers import play_out, until
from tests.support.people import Club, Person

PHONE = {"size": (360, 640), "by": "touch"}


@pytest.mark.integration
def test_from_founding_a_club_to_removing_a_member_at_the_table(visit):
    ada, ben = visit(by="keyboard"), visit(**PHONE)
    ada.page.goto("/")
    ada.button("Start a club")
    ada.page.get_by_label("The club's name").fill("<b>Junk")
    ada.page.locator("dialog").get_by_label("Your name").fill("Ada")
    ada.button("Start it")
    link = ada.page.get_by_label("The club's link").input_value()
    club = ada.page.url
    ben.page.goto(link)
    expect(ben.page.locator("h1")).to_have_text("Join <b>Junk")
    ben.page.get_by_label("Your name").fill("Ben")
    ben.button("Join")
    ben.button("New Fundstücke table")
    expect(ben.page.locator(".room .callout")).to_contain_text("counts for the club")
    for left in (3, 2):
        expect(ben.page.locator(".places select")).to_have_count(3)
        ben.page.locator(".places select").nth(left - 1).select_option("easy")
    ada.page.reload()
    ada.press(".club-tables .table-row a")
    ada.button("Take a seat")
    assert (ada.phase(), ben.phase()) == ("picks", "picks")

    ada.page.goto(club)
    ada.button("Manage Ben")
    ada.button("Remove from the club")
    ada.press(".yes")
    expect(ben.page.locator("h1")).to_contain_text("a club that you are not in")
    expect(ada.page.get_by_label("The club's link")).not_to_have_value(link)
    for address, cause in ((club, "not a member"), (link, "does not work")):
        ben.page.goto(address)
        expect(ben.page.locator("h1")).to_contain_text(cause)
    ada.press(".club-tables .table-row a")
    ada.button("Menu")
    ada.button("Abandon the game")
    ada.press(".yes")
    ada.page.wait_for_selector(".results")
    ada.page.goto(club)
    expect(ada.page.locator(".standings tbody tr")).to_contain_text("Ada", timeout=30_000)
    ben.forgive_outages("404")


@pytest.mark.integration
def test_the_daily_deal_is_hidden_until_it_is_played_and_then_compared(visit, server):
    club = Club(server, "Ada", "Ben")
    ada, ben = club.people
    play_out([theirs := ada.play_deal("fundstuecke")])
    player = visit(**PHONE).become(ben)
    page = player.page
    page.goto(f"/t/{theirs.table}")
    player.press(page.get_by_role("link", name="To the deal"))
    player.button("Play this deal")
    player.play(["pick 1"])
    own = ben.play_deal("fundstuecke")
    until(lambda: page.wait_for_timeout(20) or own.state()["turn"])
    play_out([own])
    player.press(page.get_by_role("link", name="See the results"))
    expect(page.locator(".figures tbody tr:not(.par)")).to_have_count(2)
    expect(page.locator(".figures")).not_to_contain_text("…")
    player.button("Compare with Ada")
    expect(page.locator("dialog")).to_contain_text("The two games differ from round")
    player.press(page.locator("dialog").get_by_role("link").last)
    page.wait_for_selector(".transport")
    assert theirs.table in page.url


def test_a_finished_game_is_sent_as_a_challenge(visit, server):
    kim = Person(server)
    play_out([seat := kim.open("fundstuecke", ["human", "easy", "easy"])])
    sender, friend = visit(by="keyboard").become(kim), visit(**PHONE)
    sender.page.goto(f"/t/{seat.table}")
    sender.button("More"), sender.button("Challenge a friend")
    sender.button("Make the link")
    friend.page.goto(sender.page.locator("dialog textarea").input_value().split()[-1])
    expect(friend.page.locator("h1")).to_contain_text("A challenge from Kim")
    friend.button("Play this deal")
    friend.page.get_by_label("Your name").fill("Lou")
    friend.button("Go on")
    assert friend.phase() == "picks"
    expect(friend.page.locator(".board")).to_contain_text("Lou")


def test_names_that_begin_alike_are_told_apart_on_a_phone(visit, server):
    club = Club(server, "Christoph", "Christiane", "Christian-Maximilian")
    for person in club.people:
        person.play_deal("klunker").call("POST", "/abandon")
    page = visit(locale="de", **PHONE).become(club.organiser).page
    page.goto("/deals/klunker")
    names = page.locator("tr:not(.par) .member bdi")
    expect(names).to_have_count(3)
    assert names.evaluate_all("all => all.every(name => name.scrollWidth <= name.clientWidth)")
