import json
import re

from playwright.sync_api import expect

from bricabrac import lab
from tests.support.games import RECORDS, stored


def test_from_a_finished_game_to_a_mistake_and_on_from_there(visit, server, game):
    player = visit().sit(server.open(game, ["human", "easy", "easy"], auto_forced=True))
    player.phase()
    player.button("Hint")
    player.press(".advice button")
    expect(player.page.locator('.choice[aria-pressed="true"]').first).to_be_visible()
    player.page.reload()
    player.hurry()
    player.button("Review")
    player.press(".decision .mistake")
    expect(player.page.locator(".decision.here")).to_contain_text("Better")
    player.page.wait_for_url(re.compile("line=[1-9]"))
    friend = visit()
    friend.page.goto(player.page.url)
    expect(friend.page.locator(".decision.here")).to_contain_text("Better")
    seats = player.page.locator(".board .score").all_inner_texts()
    player.button("Play on from here")
    player.button("Start the game")
    player.phase()
    assert player.page.locator(".board .score").all_inner_texts() == seats
    player.take_turn()


def test_an_uploaded_record_is_replayed_from_any_eyes(visit):
    player = visit()
    page = player.page
    page.goto("/")
    page.set_input_files("input[type=file]", RECORDS / "klunker-standard-3p.json")
    with page.expect_download() as download:
        player.press(page.get_by_role("link", name="Download"))
    assert json.loads(download.value.path().read_text()) == stored("klunker-standard-3p.json")
    player.button("Replay")
    expect(page.locator(".secrets .card")).to_have_count(18)
    page.get_by_label("Whose secrets").select_option("1")
    player.button("Next round")
    expect(page.locator(".progress h2")).to_have_text("Round 2")
    expect(page.locator(".secrets .card")).to_have_count(6)
    player.press('[aria-label="Play"]')
    expect(page.locator(".progress h2")).to_have_text("Round 3")


def test_a_bad_upload_names_the_line(visit, tmp_path):
    record = stored("klunker-standard-3p.json")
    record["log"][40] = "2 buy 9"
    (tmp_path / "bad.json").write_text(json.dumps(record))
    player = visit()
    player.page.goto("/")
    player.page.set_input_files("input[type=file]", tmp_path / "bad.json")
    expect(player.page.get_by_role("alert")).to_contain_text("log line 41")
    assert "422" in player.errors.pop()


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
