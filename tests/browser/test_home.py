"""The home page, what it remembers, and how pages recover."""

import pytest
from playwright.sync_api import expect

from bricabrac.bots.ratings import ratings_of
from bricabrac.games.registry import GAMES
from tests.support.games import RECORDS
from tests.support.people import Person

DRAWN = "[...document.images].filter((image) => image.naturalWidth).length > 10"


def test_choices_are_remembered_and_used(visit):
    player = visit()
    page = player.page
    page.goto("/")
    box = page.locator(".box.klunker")
    player.press(box.locator(".setup"))
    assert not player.has("option[value=random], .make")
    expect(box.locator(".edition")).to_contain_text(["anyone may end", "twice the trade"])
    player.press(box.get_by_text("1999 rules"))
    box.get_by_label("Players").select_option("5")
    page.reload()
    expect(box.locator(".setup")).to_have_text("1999 rules · 4 bots (Normal)")
    player.press(box.locator(".play"))
    expect(page.locator(".bar h1")).to_contain_text("1999 rules")
    expect(page.locator(".shop")).to_have_count(5)


@pytest.mark.parametrize("size", [(390, 844), (1280, 800)])
def test_the_first_screen_has_both_games_for_a_newcomer_and_a_regular(visit, server, size):
    kim = Person(server)
    for game in ("klunker", "fundstuecke") * 3:
        kim.open(game, ["human", "easy", "easy"])
    player = visit(size=size, locale="de")
    for wanted, count in ((".box :is(.learn, .play)", 4), (".due .urgent, .play, .daily", 6)):
        player.page.goto("/")
        expect(player.page.locator(wanted)).to_have_count(count)
        for each in player.page.locator(wanted).all():
            expect(each).to_be_in_viewport(ratio=1)
        player.become(kim)


@pytest.mark.integration
def test_an_iphone_carries_its_player_into_the_app_and_shares_files(visit, server):
    kim = Person(server)
    safari, app = visit(by="touch").become(kim), visit(by="touch")
    safari.page.add_init_script("navigator.standalone = false")
    safari.page.goto("/")
    safari.button("Menu")
    safari.button("Add to the Home Screen")
    link = safari.page.get_by_label("Link for the new device").input_value()
    app.page.add_init_script("""Object.assign(navigator, {
      standalone: true, canShare: () => true, share: async ({ files }) => (window.shared = files),
    })""")
    app.page.goto("/")
    assert not app.page.wait_for_selector("[type=file]", state="attached").get_attribute("accept")
    app.press(app.page.get_by_role("link", name="Bring my games"))
    app.page.get_by_label("Recovery key or link").fill(link)
    app.button("Go on")
    app.button("Yes, that is me")
    app.page.wait_for_selector(".box")
    app.page.goto("/me")
    app.button("Download my games")
    app.page.wait_for_function("() => window.shared?.[0].name === 'bricabrac.zip'")


def test_a_guest_is_asked_for_a_name_before_a_deal_and_a_blank_one_is_refused(visit):
    player = visit(locale="de")
    page = player.page
    page.goto("/deals/klunker")
    player.press(".box .primary")
    for name in ("  ", "Kim"):
        page.get_by_label("Dein Name").fill(name)
        page.keyboard.press("Enter")
        if name.isspace():
            expect(page.locator(".toast:visible")).to_have_text("Bitte gib einen Namen ein.")
    expect(page.locator(".shop:has(.you) .name")).to_have_text("Kim")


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
    expert = ratings_of(GAMES["klunker"])["expert"]
    expect(page.get_by_label("Klunker", exact=True)).to_contain_text(f"{expert} (Expert)")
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
