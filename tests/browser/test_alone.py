"""Games against bots."""

import json
import re

import pytest
from playwright.sync_api import expect

import bricabrac
from tests.support.callers import play_out
from tests.support.games import mainly, stored
from tests.support.player import ACTIVE


@mainly("klunker")
@pytest.mark.integration
def test_one_click_starts_a_game_and_a_reload_returns_to_it(visit, game):
    player = visit()
    player.page.goto("/")
    player.press(f".box.{game} .play")
    player.take_turn()
    player.phase()
    table = player.page.locator(".board").inner_text()
    player.page.reload()
    player.phase()
    assert player.page.locator(".board").inner_text() == table
    player.page.goto("/")
    expect(player.page.locator(".due")).to_contain_text("Your turn")
    player.press(".my-tables a")
    player.phase()
    expect(player.page).to_have_title(re.compile("^Your turn"))
    player.hurry()
    for row in player.page.locator(".results tbody tr").all():
        *parts, total = map(int, row.locator("td").all_text_contents())
        assert sum(parts) == total
    player.button("Rematch")
    player.page.wait_for_selector(ACTIVE)


@pytest.mark.integration
def test_a_whole_game_by_keyboard(visit, game):
    """The first game, since it is sure to have every kind of turn. Others play it by touch."""
    player = visit(by="keyboard")
    player.page.goto("/")
    player.press(f".box.{game} .learn")

    def check():
        assert player.page.evaluate("!!document.activeElement.closest('.dock')")
        assert (
            player.page.locator(".dock [aria-live]").inner_text()
            == player.page.locator("#prompt").inner_text()
        )

    player.finish(check)
    expect(player.page.locator("#headline")).to_be_focused()


def test_the_end_says_where_the_player_came_and_why(visit, server):
    record = stored("klunker-standard-3p.json")
    source = server.upload(json.dumps(record))
    player = visit()
    for seat in range(3):
        line = len(record["log"]) - 1
        me = source.branch(line, seat)
        state = play_out([me])
        scores, parts = state["scores"], state["breakdown"]
        summary = player.sit(me).page.locator(".summing-up").inner_text()
        if scores[seat] < max(scores):
            winner, place = scores.index(max(scores)), sum(score > scores[seat] for score in scores)
            part = max(parts[seat], key=lambda part: parts[winner][part] - parts[seat][part])
            assert f"You came {['1st', '2nd', '3rd'][place]} of 3" in summary
            assert f"{max(scores) - scores[seat]} behind {state['players'][winner]}" in summary
            assert f"{parts[seat][part]} against {parts[winner][part]}" in summary
        else:
            assert "win!" in summary


def test_a_selection_and_the_focus_survive_other_moves(visit, server):
    me, other, _ = server.full_table("fundstuecke")
    player = visit(by="keyboard").sit(me)
    player.press('[data-move="pick 4"]')
    other.move("pick 1")
    other.call("POST", "/chat", text="<img src=x> hello")
    expect(player.page.locator(".chronicle")).to_contain_text("<img src=x> hello")
    expect(player.page.locator('[data-move="pick 4"][aria-pressed="true"]')).to_be_focused()


@pytest.mark.parametrize(("motion", "flies"), [("no-preference", True), ("reduce", False)])
def test_cards_travel_unless_motion_is_reduced(visit, server, motion, flies):
    first, me, _ = server.full_table()
    player = visit(speed="normal", reduced_motion=motion).sit(me)
    player.page.evaluate(
        "new MutationObserver(() => window.flew = true).observe(air, {childList: true})"
    )
    first.move(first.state()["legal_moves"][0], "done")
    player.phase()
    assert player.page.evaluate("window.flew === true") == flies


def test_a_game_without_a_board_is_not_offered_and_its_table_says_so(visit, server):
    player = visit(locale="de")
    player.page.goto("/")
    expect(player.page.locator(".box")).to_have_count(2)
    player.page.goto(f"/t/{server.open('dice', ['human', 'random']).table}")
    expect(player.page.locator("h1")).to_contain_text("Dice lässt sich nicht im Browser spielen")


@pytest.mark.integration
def test_a_turn_is_taken_back_after_one_question(visit, server):
    player = visit(size=(360, 640)).sit(server.open(seats=["human", "easy", "easy"]))
    page, board = player.page, player.page.locator(".board")
    lines = []
    for _ in range(2):
        player.phase()
        lines.append(board.get_attribute("data-line"))
        player.hurry("turn")
    player.phase()
    player.button("Take back")
    expect(page.locator("dialog")).to_contain_text("no longer counts for your rating")
    player.press(".yes")
    expect(board).to_have_attribute("data-line", lines[1])
    player.button("Take back")
    expect(board).to_have_attribute("data-line", lines[0])
    player.button("Log")
    expect(page.locator(".chronicle li")).to_have_text(
        ["Round 1: Host starts.", "Host takes a turn back."]
    )
    expect(page.locator(".last-move > p")).to_have_text("Host takes a turn back.")
    assert (page.locator(".take-back").is_disabled(), player.has("form")) == (True, False)


@pytest.mark.integration
def test_a_choice_outlasts_a_reload_unless_the_device_is_shared(visit, server):
    seats = server.full_table()
    for held, kept in ((seats[:1], 1), (seats[:2], 0)):
        player = visit().sit(*held)
        for is_reloaded in (False, True):
            if not kept:
                player.press(".curtain .primary")
            if not is_reloaded:
                player.choose()
                assert ("show " in player.page.evaluate("JSON.stringify(localStorage)")) == kept
                player.page.reload()
        player.phase()
        assert player.page.locator(".order-mark").count() == kept


def test_back_closes_a_sheet_and_then_leaves_the_table(visit, server):
    player = visit()
    page = player.page
    page.goto("/")
    player.sit(server.open(seats=["human", "easy", "easy"]))
    player.button("Menu")
    player.button("Abandon the game")
    for sheets in (1, 0):
        page.evaluate("history.back()")
        expect(page.locator("dialog")).to_have_count(sheets)
    player.button("Rules")
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    page.evaluate("history.back()")
    page.wait_for_selector(".home")


def test_after_little_trade_the_end_offers_the_1999_rules_among_three_actions(visit, server):
    played = bricabrac.new_game("klunker", 3, seed=1)
    while not played.is_over:  # nobody buys
        seat = played.to_move[0]
        legal = played.view(seat).legal_moves
        played.play(seat, "pass" if played.view(seat).phase == "buying" else legal[0])
    me = server.upload(json.dumps(played.record())).branch(len(played.log) - 1, seat)
    me.move("pass")
    player = visit().sit(me)
    expect(player.page.locator(".suggestion")).to_contain_text("No window was sold")
    expect(player.page.locator(".results :is(button, a)")).to_have_text(
        ["Rematch", "Review", "Try: 1999 rules"]
    )
    player.press(".suggested")
    expect(player.page.locator(".bar h1")).to_contain_text("1999 rules")
