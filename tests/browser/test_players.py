"""A player in the browser: the cookie, more devices, old storage, push and leaving."""

import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

from bricabrac.coach.themes import weakness_in
from bricabrac.server.players import history
from tests.support.callers import play_out, until
from tests.support.people import Person
from tests.support.player import ACTIVE
from tests.support.push_service import PushService
from tests.support.server import Server

PHONE = {"size": (360, 640), "by": "touch"}
NO_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("denied", "SecurityError"); } });"""
NO_COOKIES = 'Object.defineProperty(navigator, "cookieEnabled", { value: false });'
# The browser's own would ask a real service.
STAND_IN = """(subscription) => {
  Object.defineProperty(Notification, "permission", { value: "granted" });
  Notification.requestPermission = async () => "granted";
  PushManager.prototype.getSubscription = async () => null;
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    window.serverKey = applicationServerKey;
    return { toJSON: () => subscription };
  };
}"""


@pytest.mark.integration
def test_games_outlast_storage_go_to_a_second_device_and_leave_it_again(visit, server):
    laptop, phone = visit(by="keyboard"), visit(**PHONE)
    laptop.page.goto("/")
    laptop.press(".box.klunker .play")
    laptop.phase()
    assert laptop.page.evaluate("localStorage.clear(), document.cookie") == ""
    laptop.page.goto("/")
    expect(laptop.page.locator(".table-row .tag")).to_have_text("Your turn")
    laptop.press(laptop.page.get_by_role("link", name="Me and my devices"))
    laptop.button("Add a device")
    phone.page.goto(laptop.page.get_by_label("Link for the new device").input_value())
    phone.button("Yes, that is me")
    phone.press(".table-row a")
    phone.take_turn()
    phone.page.wait_for_selector(f"{ACTIVE}[data-phase=safes]")
    expect(laptop.page.locator("dialog")).to_contain_text("has been added")
    laptop.button("Close")
    laptop.press(".devices li:not(:has(.tag)) > button:not(.plain)")
    laptop.button("No, I just")
    expect(phone.page.locator(".toast")).to_contain_text("no longer have a seat")
    expect(phone.page.locator("#prompt")).to_contain_text("You are watching")
    phone.page.goto("/")
    phone.page.wait_for_selector(".box")
    assert not phone.has(".my-tables")

    laptop.button("Make a recovery key")
    phone.press(phone.page.get_by_role("link", name="I have played here before"))
    phone.page.get_by_label("Recovery key").fill(laptop.page.locator("textarea").input_value())
    phone.button("Go on")
    phone.button("Yes, that is me")
    expect(phone.page.locator(".table-row")).to_have_count(1)
    phone.forgive_outages("401")


def test_seats_in_the_first_releases_storage_are_adopted(visit, server):
    seats = [server.open(seats=["human", "easy", "easy"]), server.open()]
    player = visit()
    player.page.goto("/docs")
    for seat in seats:
        place = json.dumps({"game": "klunker", "tokens": [seat.token], "at": 1})
        player.page.evaluate(
            f"place => localStorage['bricabrac.table.{seat.table}'] = place", place
        )
    player.page.goto("/")
    player.page.wait_for_function(
        "token => !JSON.stringify(localStorage).includes(token)", arg=seats[0].token
    )
    player.page.evaluate("localStorage.clear()")
    player.page.reload()
    expect(player.page.locator(".table-row .tag")).to_have_text(["Your turn", "2 seats free"])


def test_without_cookies_storage_keeps_a_seat_and_without_both_the_page_warns(visit, server):
    careful, locked = visit(), visit(**PHONE)
    for player, script in ((careful, NO_COOKIES), (locked, NO_COOKIES + NO_STORAGE)):
        player.context.add_init_script(script)
        player.page.goto("/")
        player.press(".box.klunker .play")
        player.phase()
    assert not careful.has(".unkept")
    careful.page.goto("/")
    careful.press(".table-row a")
    assert careful.phase() == "windows"
    expect(locked.page.locator(".unkept")).to_contain_text("A reload loses your seat")
    locked.button("Private link")
    link = locked.page.get_by_role("textbox", name="Private link").input_value()
    locked.page.goto("/")
    locked.page.goto(link)
    assert locked.phase() == "windows"


def test_a_player_downloads_their_games_and_deletes_themselves(visit, server):
    kim = Person(server)
    play_out([kim.open("fundstuecke", ["human", "easy", "easy"])])
    player = visit(by="keyboard").become(kim)
    player.page.goto("/history")
    player.button("Review 1 game")
    player.press(player.page.get_by_role("link", name="Practise"))
    expect(player.page.get_by_role("region", name="Find a better turn")).to_be_visible()
    player.page.goto("/me")
    with player.page.expect_download() as download:
        player.button("Download my games")
    assert len(zipfile.ZipFile(download.value.path()).namelist()) == 3
    player.button("Delete me")
    expect(player.page.locator("dialog")).to_contain_text("is kept for 7 more days")
    player.press(".yes")
    player.page.wait_for_selector(".box")
    assert (player.context.cookies(), kim.overview()["me"]) == ([], None)


def test_push_is_asked_for_in_the_menu_and_comes_once_the_page_is_closed(visit, tmp_path):
    with PushService(tmp_path) as service, Server(tmp_path) as server:
        kim, box = Person(server), service.box()
        player = visit(server, locale="de", service_workers="allow").become(kim)
        player.context.add_init_script(f"({STAND_IN})({json.dumps(box.subscription)})")
        player.page.goto("/me")
        player.press(player.page.get_by_label("Benachrichtigen"))
        until(lambda: player.page.wait_for_timeout(20) or kim.get("/me/push")["subscribed"])
        box.server_key, box.clock = player.page.evaluate("serverKey"), server.clock
        scope = "navigator.serviceWorker.ready.then((worker) => worker.scope)"
        assert player.page.evaluate(scope) == f"{server.url}/"
        manifest = player.context.new_cdp_session(player.page).send("Page.getAppManifest")
        assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], f"{server.url}/")
        player.page.close()
        kim.open("fundstuecke", ["human", "human", "easy"]).at(server).join("Lou")
        assert until(lambda: server.wait(2) or box.titles()) == ["Du bist dran"]


def test_on_plain_http_the_menu_says_why_there_is_no_push(visit):
    player = visit()
    player.context.add_init_script(
        'Object.defineProperty(window, "isSecureContext", {value: false})'
    )
    player.page.goto("/")
    player.button("Menu")
    expect(player.page.locator(".no-push")).to_have_text(re.compile("do not work.*a nudge"))


@pytest.mark.integration
def test_history_leads_from_the_costliest_theme_to_its_rule_and_puzzles(visit, server, monkeypatch):
    kim, losses = Person(server), [{"ties": loss} for loss in [0.4, 0.5] * 2 + [0.1, 0.2] * 2]
    play_out([kim.open("fundstuecke", ["human", "easy", "easy"])])
    monkeypatch.setattr(history, "weakness_in", lambda _: weakness_in(losses))
    player = visit(by="touch", size=(360, 640)).become(kim)
    player.page.goto("/history")
    for text in ("most: ties", "30% win chance", "fell from 45%", "go big or steal"):
        expect(player.page.locator(".weakness")).to_contain_text(text)
    player.press(".weakness a")
    expect(player.page.locator(".themes:has(.puzzle) h2")).to_have_text("Ties")
