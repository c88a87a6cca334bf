"""A games night: a screen, three phones, and the box."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.audit import Audit
from tests.support.callers import Caller, until
from tests.support.games import SHORT
from tests.support.people import Club, Person, ok

PHONE = {"by": "touch", "size": (360, 640)}


def type_code(player, code):
    player.page.goto("/")
    player.page.get_by_label("Code", exact=True).fill(code)
    player.page.keyboard.press("Enter")
    player.page.wait_for_url("**/t/*")


def table_of(player):
    return re.search(r"/t/(\w+)", player.page.url)[1]


@pytest.mark.integration
def test_an_evening_of_two_games_in_which_nobody_touches_the_screen(visit, server):
    club = Club(server, "Ada", "Ben", "Cleo")
    for game, rules in SHORT.items():
        id = club.organiser.post("/editions", game=game, edition=rules, club=club.id)["id"]
        ok(club.organiser.call("PUT", f"{club.path}/editions/{game}", counted=[id], first=id))
    phones = [visit(**PHONE).become(person) for person in club.people]
    host, screen = phones[0], visit(size=(1920, 1080))
    host.page.goto(club.path)
    host.button("New Klunker table")
    host.press(host.page.get_by_role("button", name="Remove seat"))
    expect(host.page.locator(".places li")).to_have_count(3)
    host.press(host.page.get_by_text("Big screen", exact=True))
    host.button("Get a code for the screen")
    type_code(screen, host.page.locator("details .code b").inner_text().lower())
    code = screen.page.locator(".code b").inner_text()
    expect(screen.page.locator(".qr path")).to_have_attribute("d", re.compile("^M"))
    (audit := Audit(screen)).check("gathering", ".gathering")
    for phone in phones[1:]:
        type_code(phone, code)
        expect(phone.page.locator(".calling")).to_have_count(0)
        phone.button("Take a seat")

    ends = []
    for game in "klunker", "fundstuecke":
        screen.page.wait_for_selector(f".{game} .board")
        for phone in phones:
            phone.page.wait_for_selector(f".{game} .board")
            phone.page.evaluate("void autoplay.finish()")
        for player in (*phones, screen):
            player.page.wait_for_selector(".results")
        ends.append(Caller(club.organiser, table_of(screen)).state())
        if game == "klunker":
            phones[1].button("Next: Fundstücke")
            for phone in host, phones[2]:
                phone.button("Join the rematch")

    def points_and_wins(name):
        games = [(end["scores"][end["players"].index(name)], end["scores"]) for end in ends]
        points = sum(other < own for own, scores in games for other in scores)
        return points, [own == max(scores) for own, scores in games]

    expect(screen.page.locator(".evening")).to_contain_text("after 2 games")
    standings = until(lambda: len(all := club.organiser.get(club.path)["standings"]) == 6 and all)
    for person in club.people:
        points, wins = points_and_wins(person.name)
        cells = screen.page.locator(".evening tr", has_text=person.name).locator("td")
        expect(cells).to_have_text([str(sum(wins)), str(points)])
        expect(host.page.locator(".evening-line")).to_contain_text(f"{person.name} {points}")
        ranks = {r["game"]: (r["games"], r["wins"]) for r in standings if r["player"] == person.id}
        assert ranks == {end["game"]: (1, won) for end, won in zip(ends, wins, strict=True)}
    audit.check("results", ".evening")
    assert (screen.context.cookies(), audit.violations()) == ([], {})


@pytest.mark.integration
def test_a_game_with_the_box_is_entered_corrected_and_deleted_on_a_phone(visit, server):
    club = Club(server, "Ada", "Ben", "Cleo")
    phone = visit(**PHONE).become(club.people[1])
    page, row = phone.page, phone.page.locator(".results-list .table-row")
    page.goto(club.path)
    phone.button("Enter a game played with the box")
    phone.button("Add a guest")
    page.get_by_label("Guest's name").fill("Gus")
    for name, score in ("Ada", "7"), ("Ben", "12"), ("Gus", "9"):
        page.get_by_label(f"Score of {name}").fill(score)
    (audit := Audit(phone)).check("box result", "dialog")
    assert audit.violations() == {}
    phone.button("Save")
    expect(row).to_contain_text("entered by Ben")
    expect(page.locator(".standings tbody th")).to_have_text(["Ben", "Ada"])
    phone.press(".correct")
    page.get_by_label("Score of Ada").fill("17")
    phone.button("Save")
    expect(page.locator(".standings tbody th")).to_have_text(["Ada", "Ben"])
    with page.expect_download() as download:
        phone.button("Results as CSV")
    assert '"Gus","guest",9' in download.value.path().read_text("utf-8-sig")
    phone.press(".correct"), phone.button("Delete this result"), phone.press(".yes")
    expect(row).to_have_count(0)


@pytest.mark.integration
def test_a_waiting_room_on_a_phone_whose_host_has_gone(visit, server):
    kim = Person(server)
    host = kim.open(seats=["human"] * 5, edition=SHORT["klunker"])
    phone = visit(**PHONE).become(Person(server))
    phone.page.goto(f"/t/{host.table}")
    phone.button("Is one of these seats yours?")
    expect(phone.page.locator("dialog")).to_contain_text("add a device")
    phone.button("Close")
    phone.page.get_by_label("Your name").fill("Lou")
    phone.page.route("**/api/overview", lambda _: None)  # the seat must show without that
    phone.button("Take a seat")
    expect(phone.page.get_by_role("button", name="Leave")).to_be_visible()
    ok(host.call("POST", "/chat", text="Back soon"))
    for part in phone.page.get_by_text("Back soon"), phone.page.locator(".chronicle input"):
        expect(part).to_be_in_viewport()
    phone.button("Start without the free seats")
    phone.page.wait_for_selector(".board")
