import json
import re

import pytest
from playwright.sync_api import expect

from bricabrac.server.tables.names import BOT_NAMES
from bricabrac.text.phrases import say
from tests.support.games import mainly


@mainly("klunker")
@pytest.mark.integration
def test_from_a_rule_of_thumb_through_its_puzzles(visit, server, game):
    player = visit(by="touch", size=(360, 640))
    page, finding = player.page, player.page.locator(".finding")
    page.goto("/")
    player.press(f'a[href="strategy/{game}"]')
    player.press(".themes a")
    player.button("Start")
    page.wait_for_url(re.compile("puzzle="))
    link = page.url
    solution = server.http.get(f"/api/puzzles/{game}/{link[-6:]}").json()["solution"]

    player.play(solution["other"]["moves"])
    expect(finding).to_contain_text("Not the best. With the best turn")
    expect(finding).not_to_contain_text("Better ")
    expect(page.locator(".turn-mark.better")).to_have_count(0)
    player.button("Try again")
    player.play(solution["best"]["moves"])
    expect(finding).to_contain_text("That's it!")
    for part in (".finding", ".board", ".legend", ".tools"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.9)

    player.button("Next")
    expect(finding).to_contain_text("2 · ")
    player.button("Show me")
    expect(page.locator(".legend")).to_contain_text("Tempting")
    player.button("Back to the puzzles")
    page.reload()
    expect(page.locator(".puzzle.solved")).to_contain_text("1")
    expect(page.locator(".puzzle.missed")).to_have_count(1)

    friend = visit()
    friend.page.goto(link)
    expect(friend.page.locator(".finding")).to_contain_text(re.compile("1 · .* Find the best turn"))
    friend.button("Back to the puzzles")
    expect(friend.page.locator(".next-puzzle")).to_contain_text("0 of")
    friend.page.goto(f"/puzzles/{game}#puzzle=gone")
    expect(friend.page.get_by_role("alert").first).to_contain_text("no such puzzle")


def test_puzzles_lead_on_from_what_any_of_the_players_devices_has_answered(visit, server):
    listed = {each["id"]: each for each in server.http.get("/api/puzzles/klunker").json()}
    medium = next(id for id, each in listed.items() if each["level"] == 2)

    def opened(device):
        device.page.wait_for_url(re.compile("puzzle="))
        return listed[device.page.url[-6:]]

    phone = visit(by="touch", size=(360, 640))
    phone.page.goto("/")
    kept = json.dumps({"gone": "seen", medium: "solved"})  # as the last release kept them
    phone.page.evaluate("kept => localStorage.setItem('bricabrac.puzzles.klunker', kept)", kept)
    phone.page.goto("/puzzles/klunker")
    expect(phone.page.locator(".next-puzzle")).to_contain_text(re.compile("1 of .* a harder one"))
    expect(phone.page.locator(".puzzle")).to_have_count(0)
    phone.button("Next puzzle")
    hard = opened(phone)
    with phone.page.expect_response("**/me/puzzles/klunker"):
        phone.button("Show me")

    laptop = visit()
    link = phone.page.request.post("/api/me/devices", headers={"x-bricabrac": "1"}).json()
    laptop.page.request.post("/api/me", data=link, headers={"x-bricabrac": "1"})
    laptop.page.goto("/puzzles/klunker")
    expect(laptop.page.locator(".next-puzzle")).to_contain_text(re.compile("1 of .* same theme"))
    laptop.button("Next puzzle")
    easier = opened(laptop)
    assert (hard["level"], easier["level"], easier["theme"]) == (3, 2, hard["theme"])
    laptop.button("Back to the puzzles")
    laptop.button("Open today's puzzle")
    assert opened(laptop)["is_todays"]
    laptop.button("Back to the puzzles")
    laptop.button("All puzzles")
    expect(laptop.page.locator(".puzzle")).to_have_count(len(listed))
    expect(laptop.page.locator(".puzzle.solved, .puzzle.missed")).to_have_count(2)


@pytest.mark.integration
def test_a_rule_promises_as_many_puzzles_as_it_opens(visit, game):
    page = visit().page
    page.goto(f"/strategy/{game}")
    link = page.locator(".themes a").first
    count = link.inner_text().split()[0]
    link.click()
    expect(page.locator(".next-puzzle h2")).to_have_text(f"0 of {count} solved")


def at_a_puzzle(visit, server):
    """A player who has one open, and its solution."""
    id = server.http.get("/api/puzzles/fundstuecke").json()[0]["id"]
    player = visit(by="touch", size=(360, 640))
    player.page.goto(f"/puzzles/fundstuecke#puzzle={id}")
    return player, server.http.get(f"/api/puzzles/fundstuecke/{id}").json()["solution"]


@pytest.mark.integration
def test_a_try_with_no_network_says_so_and_is_judged_once_it_is_back(visit, server):
    player, solution = at_a_puzzle(visit, server)
    player.page.route("**/try", lambda route: route.abort())
    player.play(solution["best"]["moves"])
    expect(player.page.locator(".finding")).to_contain_text("The server does not answer")
    player.page.unroute("**/try")
    expect(player.page.locator(".finding")).to_contain_text("That's it!")
    player.errors.clear()


@pytest.mark.integration
def test_show_me_gives_the_solutions_reason_after_a_try_that_has_none(visit, server):
    player, solution = at_a_puzzle(visit, server)
    reason = solution["reason"] | {"cause": {"say": "why.no_cause"}}
    tried = {"solved": False, "contrast": solution | {"reason": reason, "theme": None}}
    player.page.route("**/try", lambda route: route.fulfill(json=tried))
    player.play(solution["other"]["moves"])
    expect(player.page.locator(".finding")).to_contain_text("Not the best.")
    player.button("Show me")
    expect(player.page.locator(".finding")).to_contain_text(say(solution["reason"], BOT_NAMES))
