import re

import pytest
from playwright.sync_api import expect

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
    expect(page.locator(".puzzle.seen")).to_contain_text("2")

    friend = visit()
    friend.page.goto(link)
    expect(friend.page.locator(".finding")).to_contain_text(re.compile("1 · .* Find the best turn"))
    friend.button("Back to the puzzles")
    expect(friend.page.locator(".learn-head")).to_contain_text("0 of")
    friend.page.goto(f"/puzzles/{game}#puzzle=gone")
    expect(friend.page.get_by_role("alert").first).to_contain_text("no such puzzle")
