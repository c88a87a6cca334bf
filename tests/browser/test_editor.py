import json

import pytest
from playwright.sync_api import expect

from tests.support.audit import Audit
from tests.support.callers import Caller, until
from tests.support.games import command
from tests.support.people import Club, Person, ok

PHONE = {"by": "touch", "size": (360, 640)}
DECK = [
    {"goods": ["couch", "couch", "radio"], "points": 12},
    {"goods": ["chair"], "points": 4},
    {"goods": ["clock", "camera"], "points": 150},
]


@pytest.mark.integration
def test_an_order_deck_is_built_by_touch_saved_and_played_on_another_device(
    visit, server, tmp_path
):
    owner = visit(**PHONE)
    page, audit = owner.page, Audit(owner)
    page.goto("/")
    owner.press(page.get_by_role("link", name="House rules for Fundstücke"))
    page.get_by_label("Name of the edition").fill("Omas „Kiste“")
    owner.button("Remove all cards")
    owner.press(".yes")
    expect(page.locator(".deck .problems")).to_have_text("The deck needs at least one order.")
    for place, order in enumerate(DECK):
        owner.press("dialog .next" if place else ".deck .add")
        for good in ["radio", *reversed(order["goods"])]:
            owner.button(f"Add: {good}")
        owner.button("Take off: radio")
        page.get_by_label("Points", exact=True).fill(str(order["points"] - 1))
        owner.button("Points: one more")
    audit.check("card", "dialog")
    owner.press("dialog .next")
    page.go_back()  # closes it, and a card that was never filled in is dropped
    expect(page.locator(".draft-card")).to_have_count(3)
    page.get_by_label("cameras", exact=True).first.fill("0")
    expect(page.locator(".doubts")).to_contain_text("Order 3 can never be delivered")
    owner.button("Undo")
    owner.press(page.get_by_text("Every round brings an order."))
    page.reload()
    owner.press(".save")
    expect(page.locator(".editor-foot p")).to_have_text("Saved")
    audit.check("editor", ".house-rules")
    expect(page.locator(".bar h1")).to_contain_text("Edition editor")
    assert audit.violations() == {}
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    with page.expect_download() as download:
        owner.press(".download")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    checked = json.loads(command("edition", "check", file, "--json").stdout)
    assert (checked["orders"], checked["name"]) == (DECK, "Omas „Kiste“")
    assert checked["reveal"] == "every_round"

    key = page.request.post("/api/me/devices", headers={"x-bricabrac": "1"}).json()["key"]
    laptop = visit()
    laptop.page.request.post("/api/me", data={"key": key}, headers={"x-bricabrac": "1"})
    laptop.page.goto("/")
    laptop.press(".box.fundstuecke .setup")
    laptop.press(laptop.page.locator("dialog").get_by_text("Omas „Kiste“"))
    laptop.button("Done")
    laptop.press(".box.fundstuecke .play")
    laptop.hurry()
    laptop.page.wait_for_selector(".results")
    table = Caller(server, laptop.page.url.rpartition("/")[2].partition("#")[0])
    switched_off = {key: value for key, value in checked.items() if value is False}
    assert switched_off | ok(table.call("GET", "/record"))["edition"] == checked

    friend = visit(**PHONE)
    friend.page.goto(page.url)
    expect(friend.page.locator(".draft-card")).to_have_count(3)
    expect(friend.page.locator(".save")).to_have_text("Save a copy")
    friend.press(".using .play")
    friend.phase()
    table = Caller(server, friend.page.url.rpartition("/")[2])
    assert table.state()["view"]["edition"] == checked


@pytest.mark.integration
def test_every_problem_shows_in_german_and_a_clubs_edition_is_tried_and_offered(visit, server):
    club = Club(server, "Ada", "Ben")
    ada, ben = (visit(locale="de", color_scheme="dark").become(each) for each in club.people)
    page, audit = ada.page, Audit(ada)
    page.goto("/editions/klunker")
    ada.press(page.get_by_text("Nur ein leeres Schaufenster"))
    page.get_by_label("Ringe", exact=True).fill("51")
    page.get_by_label("Startgeld", exact=True).fill("")
    ada.press(".save")
    expect(page.locator("dialog .problems li")).to_contain_text(
        ["Startgeld: Gib eine ganze Zahl von 0 bis 5", "Der Stapel, Ringe: Gib", "ewig dauern"]
    )
    page.keyboard.press("Escape")
    audit.check("problems", ".problems")
    assert audit.violations() == {}
    for _ in range(2):
        ada.button("Rückgängig")
    file = {
        "name": "x.toml",
        "mimeType": "text/plain",
        "buffer": b"base = 1999\ncards.Rign = 1\nx = 1",
    }
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator("dialog .problems li")).to_contain_text(["'x'", "Meinst du 'ring'?"])
    page.keyboard.press("Escape")
    ada.press(page.get_by_text("nur mit leerem Schaufenster"))
    ada.button("Handkarten: eins weniger")
    ada.press(".try")
    expect(page.locator(".trial")).to_contain_text("gegenüber „Regeln von 1999“")
    expect(page.locator(".trial")).to_contain_text("Die Zahl der Runden je Partie steigt von 5,")
    ada.button("Handkarten: eins weniger")
    expect(page.locator(".trial li")).to_have_count(0)
    page.get_by_label("Speichern für").select_option(club.id)
    ada.press(".save")
    expect(page.locator(".editor-foot p")).to_have_text("Gespeichert")

    for member in ada, ben:
        member.page.goto(club.path)
        member.press(".club-tables .primary")
        expect(member.page.get_by_role("radio", name="Standard")).to_be_checked()
    ben.press(ben.page.get_by_text("Aus dem Club Tuesday Junk."))
    expect(ben.page.locator(".house-rules")).to_contain_text("Handkarten: 4 statt 6")


def test_no_change_is_lost_between_two_devices(visit, server):
    kim, rules = Person(server), {"base": "standard", "name": "Ours"}
    path = f"/editions/{kim.post('/editions', game='klunker', edition=rules)['id']}"
    player = visit().become(kim)
    page, hand = player.page, player.page.get_by_label("Cards in a hand", exact=True)

    def shelf():
        saved = [each["edition"] for each in kim.get("/editions")["saved"]]
        return {edition["name"]: edition["hand_size"] for edition in saved}

    page.goto(path)
    hand.fill("4")
    ok(kim.call("PUT", path, game="klunker", edition=rules | {"hand_size": 8}, version=1))
    player.press(".save")
    player.button("Load that version")
    expect(hand).to_have_value("8")
    player.button("Undo")
    player.button("Save a copy")
    until(lambda: shelf() == {"Ours": 8, "Ours 2": 4})
    page.goto(path)
    hand.fill("3")
    ok(kim.call("DELETE", path))
    page.reload()
    player.press(".save")
    until(lambda: shelf() == {"Ours": 3, "Ours 2": 4})
    player.forgive_outages("409", "404")


@pytest.mark.integration
def test_an_edition_for_two_is_tried_even_before_it_has_been_checked(visit):
    player = visit()
    player.page.goto("/editions/klunker")
    expect(player.page.locator(".editor-foot")).to_have_attribute("aria-busy", "false")
    player.page.evaluate(
        """async () => {
          for (const name of ["Fewest players", "Most players"]) {
            const field = document.querySelector(`input[aria-label="${name}"]`);
            field.value = 2;
            field.dispatchEvent(new Event("input", {bubbles: true}));
            await new Promise((wake) => setTimeout(wake));
          }
          document.querySelector(".try").click();
        }"""
    )
    expect(player.page.locator(".trial")).to_contain_text("between 2 Normal bots")


@pytest.mark.integration
def test_a_members_draft_and_copy_are_their_own(visit, server):
    club = Club(server, "Ada", "Ben")
    ada, ben = club.people
    rules = {"base": "standard", "name": "Ours"}
    id = ada.post("/editions", game="klunker", edition=rules, club=club.id)["id"]
    player = visit(**PHONE).become(ben)
    page, name = player.page, player.page.get_by_label("Name of the edition")
    page.goto(f"/editions/{id}")
    name.fill("Mine")
    page.wait_for_url("**#draft=mine")
    page.reload()
    expect(name).to_have_value("Mine")
    page.goto("/"), page.goto(f"/editions/{id}")
    expect(name).to_have_value("Ours")
    player.button("Open my draft")
    expect(name).to_have_value("Mine")
    player.button("Discard my draft")
    expect(name).to_have_value("Ours")

    whose = page.get_by_label("Save it for")
    expect(whose).to_have_value("")
    whose.select_option(club.id), page.reload()
    expect(whose).to_have_value(club.id)
    whose.select_option("")
    player.press(page.get_by_role("button", name="one more"))
    page.get_by_label("Start from").select_option("1999")
    player.press("dialog .buttons button")  # no
    player.press(".save")
    expect(page.locator(".editor-foot p")).to_have_text("Saved")
    shared, copy = ben.get("/editions")["saved"]
    assert (copy["club"], copy["edition"]["passing"]) == (None, shared["edition"]["passing"])


def test_the_rules_name_four_of_each_kind_that_pays_the_full_price(visit, server):
    seat = server.open(edition={"base": "standard", "always_full_price": ["tiara", "ring"]})
    player = visit(locale="de").sit(seat)
    player.button("Regeln")
    expect(player.page.locator(".rules")).to_contain_text("Vier Diademe und vier Ringe bringen")
