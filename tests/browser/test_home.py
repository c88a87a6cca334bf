"""The home page, what it remembers, and how pages recover."""

import pytest
from playwright.sync_api import expect

from tests.support.games import RECORDS, SHORT
from tests.support.server import play_out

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


def test_removing_a_table_from_the_list_never_loses_its_seat(visit, server):
    waiting, running = server.open(), server.full_table()[0]
    over = server.open(seats=["human", "easy", "easy"], edition=SHORT["klunker"])
    play_out([over])
    player = visit()
    page = player.page
    for caller in (waiting, running, over):
        player.sit(caller)
        page.wait_for_function(
            "id => localStorage[`bricabrac.table.${id}`].includes('klunker')", arg=caller.table
        )
    page.route("**/api/**", lambda route: route.abort())
    page.goto("/")
    for removed in (1, 2, 3):
        player.button("Remove from this list")
        expect(page.locator(".my-tables")).to_contain_text(f"Bring back {removed}")
    page.unroute("**/api/**")
    player.button("Bring back 3")
    player.button("Show more")
    expect(page.locator(".my-tables .tag")).to_have_text(["Your turn", "Waiting room", "Finished"])
    page.goto(f"/t/{waiting.table}")
    expect(page.locator(".places")).to_contain_text("you")
    player.forgive_outages()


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
    expect(page.locator(".notice")).to_contain_text("does not answer")
    player.press(page.locator(".box.fundstuecke").get_by_role("button", name="Rules"))
    page.wait_for_function("() => [...document.images].every((image) => image.naturalWidth)")
    player.context.set_offline(False)
    expect(page.locator(".notice")).to_have_count(0)
    player.forgive_outages()
