import json
import re

import pytest
from playwright.sync_api import expect

import bricabrac
from bricabrac import lab
from tests.support.callers import at_the_safes, play_out, until
from tests.support.games import RECORDS, finished, mainly, stored


@mainly("fundstuecke")
@pytest.mark.integration
def test_from_a_finished_game_to_a_mistake_and_on_from_there(visit, server, game):
    player = visit().sit(server.open(game, ["human", "easy", "easy"], auto_forced=True))
    player.phase()
    player.button("Hint")
    player.press(".yes")
    player.press(".advice button")
    expect(player.page.locator('.choice[aria-pressed="true"]').first).to_be_visible()
    player.page.reload()
    player.hurry()
    player.button("Review")
    player.press(".moment-row.mistake")
    expect(player.page.locator(".finding")).to_contain_text(re.compile(r"Mistake, -\d+% win"))
    player.page.wait_for_url(re.compile("line=[1-9]"))
    friend = visit()
    friend.page.goto(player.page.url)
    expect(friend.page.locator(".legend")).to_contain_text("Better")
    expect(friend.page.locator(".finding")).to_contain_text(re.compile("You are in .+'s place"))
    expect(player.page.locator(".finding")).not_to_contain_text("You are in")
    seats = player.page.locator(".board .score .counter").all_text_contents()
    player.button("See it in the replay")
    player.button("Play on from here")
    player.button("Start the game")
    player.phase()
    assert player.page.locator(".board .score .counter").all_text_contents() == seats
    player.take_turn()


@mainly("klunker")
@pytest.mark.integration
def test_on_a_phone_a_mistake_is_shown_with_its_position_and_tried_again(visit, server, game):
    record = finished(bricabrac.new_game(game, 4, seed=5), "random").record()
    table = server.upload(json.dumps(record))
    review = until(lambda: table.call("POST", "/reviews/0").json()["review"], 300)
    mistake = review["decisions"][review["faulted"][0]]
    player = visit(by="touch", size=(360, 640))
    page = player.page
    page.goto(f"/t/{table.table}")
    player.button("Review")
    expect(page.locator(".accuracy b")).to_have_text(str(review["accuracy"]))
    expect(page.locator(".lead .board")).to_be_in_viewport(ratio=1)
    assert page.locator(".bar h1").evaluate("title => title.scrollWidth <= title.clientWidth")
    player.press(".moment-row")
    for part in (".finding", ".board", ".legend", ".choice > .turn-mark >> nth=0"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.9)
    marked = page.locator(".choice:has(.turn-mark)").evaluate_all("c => c.map(c => c.dataset.move)")
    assert set(marked) == {*mistake["played"], *mistake["best"]} - {"done"}

    _, better = page.locator(".legend li").all_text_contents()
    player.button("Try again")
    expect(page.locator(".turn-mark")).to_have_count(0)
    player.play(mistake["best"])
    expect(page.locator(".finding")).to_contain_text("That's it!")
    expect(page.locator(".legend li").first).to_have_text(better.replace("Better", "Your try"))
    player.button("Next")
    expect(page.locator(".finding .tag")).to_have_text(f"2/{len(review['faulted'])}")
    player.button("Back to the summary")
    player.button("as puzzles")
    expect(page.locator(".finding")).to_contain_text("Find a better turn")
    player.play(mistake["played"])
    expect(page.locator(".legend li")).to_have_count(1)
    player.button("Show me")
    expect(page.locator(".legend")).to_contain_text("Better")
    page.go_back()
    player.press(page.get_by_role("button", name="Replay", exact=True))
    player.button("Result")
    expect(page.locator(".results")).to_be_visible()


@pytest.mark.integration
def test_a_summary_leads_with_its_moment_and_says_you_only_to_the_seats_holder(visit, server, game):
    upload = server.upload(json.dumps(finished(bricabrac.new_game(game, 4, seed=5)).record()))
    play_out([me := upload.branch(100, 0, name="Kim", level="easy")])
    review = until(lambda: me.call("POST", "/reviews/0").json()["review"], 300)
    decision = review["decisions"][review["moment"]["place"]]
    holder, friend = visit(by="touch", size=(360, 640)).sit(me), visit()
    holder.button("Review")
    friend.page.goto(f"/t/{me.table}#review=0&line=0")
    for player, word, other in ((holder, r"\b[Yy]our?\b", "Kim"), (friend, "Kim", "your seat")):
        for part in (".lead > p", ".review > .aside"):
            expect(player.page.locator(part)).to_contain_text(re.compile(word))
            expect(player.page.locator(part)).not_to_contain_text(other)
    page = holder.page
    expect(page.locator(".lead .choice > .turn-mark").first).to_be_visible()
    expect(page.locator(".moment-row b").first).to_have_text(re.compile(r"\d%\swin\schance|Slip"))
    page.touchscreen.tap(180, 330)  # on the board
    expect(page.locator(".finding")).to_be_visible()
    page.wait_for_url(re.compile(f"line={decision['line'] - 1}"))


@pytest.mark.integration
def test_a_review_with_no_decision_says_so_and_gives_no_figure(visit, server):
    record = stored("fundstuecke-standard-4p.json")
    table, page = server.upload(json.dumps(record | {"log": record["log"][:5]})), visit().page
    page.goto(f"/t/{table.table}#review=0")
    expect(page.locator(".review .panel")).to_contain_text("made no decision")
    expect(page.locator(".accuracy, .chart")).to_have_count(0)


def test_the_hint_to_close_the_safe_can_be_chosen(visit, server):
    first, *_ = at_the_safes(server, hints=True)
    player = visit().sit(first)
    hints = first.call("POST", "/hint").json()
    hints["hints"][0] |= {"moves": ["pass"], "story": [{"say": "klunker.pass", "seat": 0}]}
    player.page.route("**/hint", lambda route: route.fulfill(json=hints))
    player.button("Hint")
    player.press(".advice button")
    expect(player.page.locator(".choice.pass")).to_have_attribute("aria-pressed", "true")


@pytest.mark.integration
def test_an_uploaded_record_is_replayed_from_any_eyes(visit):
    player = visit()
    page = player.page
    page.goto("/")
    page.set_input_files("input[type=file]", RECORDS / "klunker-standard-3p.json")
    player.button("More")
    with page.expect_download() as download:
        player.button("Download")
    assert json.loads(download.value.path().read_text()) == stored("klunker-standard-3p.json")
    player.button("Replay")
    expect(page.locator(".secrets .card")).to_have_count(18)
    page.get_by_label("Whose secrets").select_option("1")
    player.button("Next round")
    expect(page.locator(".progress h2")).to_have_text("Round 2")
    expect(page.locator(".secrets .card")).to_have_count(6)
    player.press('[aria-label="Play"]')
    expect(page.locator(".progress h2")).to_have_text("Round 3")


@pytest.mark.integration
def test_on_a_phone_the_menu_of_viewpoints_has_room_for_every_name(visit, server):
    record = stored("klunker-standard-3p.json") | {"players": ["Wilhelmina Oberstadt", "B", "C"]}
    page = visit(size=(360, 640)).page
    page.goto(f"/t/{server.upload(json.dumps(record)).table}#line=30&eyes=0")
    menu = page.get_by_label("Whose secrets")
    expect(menu).to_be_in_viewport(ratio=1)
    width = menu.bounding_box()["width"]
    assert (
        menu.evaluate("menu => (menu.style.width = 'max-content', menu.offsetWidth)") <= width + 1
    )


def test_a_bad_upload_names_the_line(visit, tmp_path):
    record = stored("klunker-standard-3p.json")
    record["log"][40] = "2 buy 9"
    (tmp_path / "bad.json").write_text(json.dumps(record))
    player = visit()
    player.page.goto("/")
    player.page.set_input_files("input[type=file]", tmp_path / "bad.json")
    expect(player.page.get_by_role("alert")).to_contain_text("log line 41")
    assert "422" in player.errors.pop()


@mainly("fundstuecke")
def test_a_report_is_one_page_of_plots(visit, tmp_path, game):
    lab.simulate(game, ["normal", "easy", "easy"], 300, seed=1).write_report(
        tmp_path / "report.html"
    )
    player, asked = visit(), []
    player.page.on("request", lambda request: asked.append(request.url))
    player.page.goto((tmp_path / "report.html").as_uri())
    assert (
        player.page.evaluate("[...document.images].filter(image => image.naturalWidth).length") >= 9
    )
    assert len([url for url in asked if not url.startswith("data:")]) == 1
