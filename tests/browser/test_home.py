"""The home page, what it remembers, and how pages recover."""

import pytest
from playwright.sync_api import expect

from tests.support.games import RECORDS
from tests.support.people import Person

DRAWN = "[...document.images].filter((image) => image.naturalWidth).length > 10"


def test_choices_are_remembered_and_used(visit):
    player = visit()
    page = player.page
    page.goto("/")
    box = page.locator(".box.klunker")
    expect(box.locator(".edition")).to_contain_text(["anyone may end", "twice the trade"])
    player.press(box.get_by_text("1999 rules"))
    box.get_by_label("Players").select_option("5")
    page.reload()
    player.press(box.locator(".play"))
    expect(page.locator(".bar h1")).to_contain_text("1999 rules")
    expect(page.locator(".shop")).to_have_count(5)


@pytest.mark.integration
def test_tables_that_wait_are_counted_walked_through_and_abandoned(visit, server):
    kim = Person(server)
    kim.open(seats=["human", "easy", "easy"], edition="1999")
    slow = kim.open("fundstuecke", ["human", "human", "easy"], clock=3 * 86_400)
    slow.at(server).join("Lou")
    player = visit(size=(360, 640), by="touch").become(kim)
    page = player.page
    page.goto("/")
    expect(page).to_have_title("(2) Bricabrac")
    expect(page.locator(".table-row")).to_contain_text(
        ["Lou and 1 bot (Easy)", "1999 rules · Round 1"]
    )
    player.button("Next table")
    player.take_turn()
    page.wait_for_selector(".tools .next-table")
    assert not player.has(".absences *")
    player.button("Menu")
    player.button("Nudge")
    expect(page.locator("dialog textarea")).to_have_value(
        f"Lou, it is your turn in Fundstücke: {server.url}/t/{slow.table}"
    )
    for sheet in ("dialog dialog", "dialog"):
        player.press(f"{sheet} .sheet-head button")
        expect(page.locator(sheet)).to_have_count(0)
    player.button("Next table (1)")
    page.wait_for_selector(".klunker .dock")
    page.goto("/")
    player.button("Abandon this game of Klunker")
    player.press(".yes")
    expect(page.locator(".table-row .tag")).to_have_text(["Waiting for Lou", "Abandoned"])
    expect(page).to_have_title("Bricabrac")
    page.goto("/history")
    page.goto(f"/#go={slow.table[:6]}")
    page.wait_for_url(f"**/t/{slow.table}")


def test_an_open_page_learns_of_an_upgrade(visit, server):
    page = visit().page
    page.clock.install()
    page.goto("/")
    page.wait_for_selector(".box")

    def upgraded(route):
        route.fulfill(json=route.fetch().json() | {"build": "newer"})

    page.route("**/api/overview", upgraded, times=1)
    page.clock.run_for(10_000)
    with page.expect_navigation():
        page.get_by_role("button", name="Reload").click()
    expect(page.locator(".box")).to_have_count(2)
    expect(page.locator(".upgrade")).to_have_count(0)


@pytest.mark.parametrize(
    "lost",
    [
        "api/about",
        "api/tables/*/replay",
        "web/**/art.svg",
        "web/locales/*",
        "web/table/dock.js",
        "web/styles/dock.css",
    ],
)
@pytest.mark.integration
def test_a_page_recovers_when_a_request_fails_once(visit, server, lost):
    table = server.upload((RECORDS / "klunker-standard-3p.json").read_bytes()).table
    player, failed = visit(), []
    page = player.page
    page.route(f"**/{lost}", lambda route: failed.append(route.abort()), times=1)
    page.goto(f"/t/{table}#line=60")
    page.wait_for_selector(".transport")
    page.wait_for_function(f"() => {DRAWN}")
    with page.expect_response("**/api/about"):
        player.button("Menu")
    assert failed
    assert page.locator(".dock").evaluate("dock => getComputedStyle(dock).borderTopWidth") == "4px"
    player.forgive_outages("Failed to fetch dynamically", "style", "cssRules")


def test_pieces_are_drawn_during_an_outage_and_its_warning_goes(visit):
    player = visit()
    page = player.page
    page.goto("/")
    page.wait_for_selector(".box")
    player.context.set_offline(True)
    player.press(".box .play")
    expect(page.locator(".toast")).to_contain_text("does not answer")
    player.press(page.locator(".box.fundstuecke").get_by_role("button", name="Rules"))
    page.wait_for_function("() => [...document.images].every((image) => image.naturalWidth)")
    player.context.set_offline(False)
    expect(page.locator(".toast")).to_have_count(0)
    player.forgive_outages()
