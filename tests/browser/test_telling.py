"""What the page says has happened, and what it asks for."""

import json
import re

from playwright.sync_api import expect

import bricabrac
from tests.support.callers import at_the_safes, until
from tests.support.games import finished, positions
from tests.support.server import Server

PHONE = {"size": (360, 640)}


def test_every_move_reaches_a_screen_reader_even_a_rivals_pick(visit, server):
    me, second, third = server.full_table("fundstuecke")
    log, names = visit().sit(me).page.get_by_role("log"), me.state()["players"]
    second.move("pick 1"), third.move("pick 2"), me.move("pick 3")
    second.move(second.state()["legal_moves"][0])
    expect(log.locator("p")).to_contain_text(
        [f"{names[1]} has chosen", f"{names[2]} has chosen", "turned up", f"{names[1]} loads 1"]
    )


def test_whoever_returns_gets_what_happened_since_their_last_turn(visit, server):
    me, *others = at_the_safes(server)
    player = visit(**PHONE)
    page = player.page
    page.clock.install()
    me.move(me.state()["legal_moves"][0])
    player.sit(me)
    expect(page.locator(".last-move")).not_to_contain_text("Since")
    page.goto("/")
    for other in others:
        other.move("pass")
    page.clock.fast_forward("05:00")
    page.go_back()
    expect(page.locator("dialog .since ~ li")).to_have_text(
        [re.compile("buyer 1"), re.compile("buyer 2")]
    )
    expect(page.locator(".last-move > p")).to_contain_text("Since your last turn: 2 moves")
    page.keyboard.press("Escape")
    expect(page.locator(".last-move")).not_to_contain_text("Since")


def test_where_passing_is_forbidden_the_prompt_does_not_offer_it(visit, server):
    callers = at_the_safes(server, edition="1999")
    for caller in callers:
        caller.move("pass")
    expect(visit().sit(callers[0]).page.locator("#prompt")).to_contain_text(
        "You must choose a window"
    )


def first_necklace_on_offer():
    """A game, a buyer who has no necklace, and a seller whose window has one, among three kinds."""
    for seed in range(50):
        game = bricabrac.new_game("klunker", 4, seed=seed)
        for seat in positions(game):
            view = game.view(seat).to_dict()
            for seller, window in enumerate(view["windows"]):
                new = window.keys() - view["hand"].keys() - view["safes"][seat].keys()
                if f"buy {seller}" in view["legal_moves"] and "necklace" in new and len(new) > 2:
                    return game, seat, seller
    raise AssertionError("no such position")


def test_the_rate_after_buying_excepts_the_necklaces_that_are_bought(visit, server):
    game, seat, seller = first_necklace_on_offer()
    line = len(game.log)
    source = server.upload(json.dumps(finished(game).record()))
    me = source.branch(line, seat)
    player = visit().sit(me)
    player.press(f".seat-{seller} .offer")
    expect(player.page.locator(".consequences")).to_contain_text("(necklaces: 4)")


def test_after_a_forced_load_only_deliveries_are_asked_for_and_one_gain_is_told(visit, server):
    edition = {
        "base": "standard",
        "goods_per_player": 1,
        "orders": [{"goods": ["radio"] * 3, "points": 17}],
        "bag": {"couch": 0, "chair": 0, "clock": 0, "camera": 0},
    }
    me, *others = server.full_table("fundstuecke", edition=edition, auto_forced=True)
    me.move("pick 3"), others[0].move("pick 4"), others[1].move("pick 5")
    player = visit().sit(me)
    expect(player.page.locator("#prompt")).to_contain_text("Deliver what you can")
    player.press(".delivery")
    expect(player.page.locator(".consequences")).to_have_text("This turn: +5 to your score.")
    goods_and_gain = ["+3", "+5"]
    assert re.findall(r"\+\d+", player.page.locator(".screen").inner_text()) == goods_and_gain
    player.press(".confirm")
    expect(player.page.locator(".results .own td").last).to_have_text("17")


def test_house_rules_are_marked_with_what_differs(visit, server):
    edition = {"base": "1999", "name": "standard", "hand_size": 5, "cards": {"ring": 9}}
    player = visit().sit(server.open(seats=["human", "easy", "easy"], edition=edition))
    expect(player.page.locator(".bar h1")).to_contain_text("House rules")
    player.button("Rules")
    expect(player.page.locator(".house-rules")).to_contain_text("What differs from “1999 rules”")
    expect(player.page.locator(".house-rules li")).to_have_text(
        ["Cards in a hand: 5 instead of 6", "The deck: rings: 9 instead of 14"]
    )


def test_pieces_are_marked_with_what_rivals_did_since_the_last_turn(visit, server):
    me, second, third = at_the_safes(server)
    page = visit(**PHONE).sit(me).page
    expect(page.locator(".window .change")).to_have_text(["+1", "+1"])
    me.move(me.state()["legal_moves"][0])
    second.move(keep := second.state()["legal_moves"][0]), third.move("pass")
    expect(page.locator(f".seat-1 .shelf.{keep.split()[1]} .change")).to_have_text("+1")
    expect(page.locator(".change")).to_have_count(1)


def test_a_theft_leaves_marks_on_both_stocks(visit, server):
    me, loader, thief = server.full_table("fundstuecke")
    for caller, card in ((me, 1), (loader, 2), (thief, 3)):
        caller.move(f"pick {card}")
    for caller in (me, loader, thief):
        while (legal := caller.state()["legal_moves"]) and "pick 0" not in legal:
            caller.move("done" if "done" in legal else legal[0])
    (kind,) = me.state()["view"]["stocks"][0]
    me.move("pick 5"), loader.move("pick 4"), thief.move("pick 0")
    thief.move(f"steal 0 {kind}", "done")
    page = visit(**PHONE).sit(me).page
    expect(page.locator(f".stock .{kind} .change")).to_have_text(["-1", "+1"])


def test_a_phone_tells_of_chat_and_of_a_move_that_the_clock_made(visit, tmp_path):
    with Server(tmp_path) as server:
        me, other, third = server.full_table("fundstuecke", clock=30)
        other.move("pick 1"), third.move("pick 2"), other.call("POST", "/chat", text="Hurry")
        server.wait(30)
        card = until(lambda: me.state()["turn"] and me.state()["view"]["log"][-1][-1])
        player = visit(server, **PHONE).sit(me)
        page = player.page
        expect(page.locator(".played-for")).to_contain_text(
            f"Your time ran out, so a bot chose for you: play card {card}"
        )
        player.button("Log and chat: 1 new message")
        page.keyboard.press("Escape")
        expect(page.locator(".last-move .tag")).to_have_count(0)
        page.reload()
        page.wait_for_selector(".dock")
        assert not player.has(".last-move .tag")
        page.close()


def test_the_reveal_comes_after_the_last_pickers_turn_in_the_log(visit, server):
    me, second, third = server.full_table("fundstuecke")
    second.move("pick 1"), third.move("pick 2"), me.move("pick 3")
    expect(visit().sit(me).page.locator(".since + li")).to_contain_text("turned up")


def test_the_table_shows_whose_thief_is_resting(visit, server):
    me, second, third = callers = server.full_table("fundstuecke", edition="2012", hints=True)
    me.move("pick 0"), second.move("pick 0"), third.move("pick 1")
    while (state := me.state())["view"]["round"] == 1:
        mover = callers[state["view"]["to_move"][0]]
        mover.move(*mover.state()["legal_moves"][-1:])
    player = visit(**PHONE).sit(me)
    marks = [player.page.locator("article").nth(seat).locator(".no-thief") for seat in range(3)]
    assert [mark.count() for mark in marks] == [1, 1, 0]
    player.phase()
    player.page.locator('.choice[data-move="pick 0"]').press("Enter")
    expect(player.page.get_by_text("Your thief is resting")).to_be_visible()
    expect(player.page.locator(".confirm")).to_have_attribute("aria-disabled", "true")
    player.button("Hint")
    player.press(".expected summary")
    thief_odds = player.page.locator(".expected tbody tr").first.locator("td")
    expect(thief_odds).to_have_text(["\N{EN DASH}", re.compile(r"^\d+$")])
