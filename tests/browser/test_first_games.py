"""What the lessons say is checked in tests/server. This checks when they are on screen."""

import pytest
from playwright.sync_api import expect

from bricabrac.coach.first_game import first_game_of
from bricabrac.games.registry import GAMES
from tests.support.games import thorough
from tests.support.player import IN_SIGHT

WATCH_LESSONS = """new MutationObserver(() => {
  const [guide, board] = [".guide", ".board"].map((part) => document.querySelector(part));
  if (guide) noteLesson(Number(board.dataset.line), guide.dataset.lesson);
}).observe(document, { subtree: true, childList: true, attributes: true })"""
# Before each right choice, every wrong one, and to confirm too early. Gives the reasons.
BLUNDER = """async () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const chosen = () => all("[aria-pressed=true], .load button").length;
  const reasons = [];
  for (;;) {
    await autoplay.phase();
    for (const wrong of all(":is(.choice, .confirm):not(.wanted, [aria-pressed=true])")) {
      const before = chosen();
      await autoplay.press(wrong);
      if (chosen() !== before) throw new Error(`${wrong.dataset.move} was taken`);
      reasons.push(all(".nudge")[0].textContent.trim());
    }
    const [right] = all(".choice.wanted");
    if (!right) return reasons;
    await autoplay.press(right);
  }
}"""


@pytest.mark.parametrize(
    ("speed", "size"),
    [("fast", (360, 640)), thorough("instant", (740, 360))],
)
@pytest.mark.integration
def test_a_lesson_shows_only_at_its_position_whatever_the_learner_tries(visit, game, speed, size):
    player = visit(by="touch", size=size, speed=speed, locale="de", reduced_motion="reduce")
    shown, reasons = set(), set()
    page, lessons = player.page, first_game_of(GAMES[game]).script.lessons
    page.expose_function("noteLesson", lambda line, name: shown.add((line, name)))
    page.add_init_script(WATCH_LESSONS)
    page.add_init_script(path=IN_SIGHT)
    page.goto("/")
    player.press(f".box.{game} .primary")
    player.phase(), player.button("Regeln")
    expect(page.locator(".rules > :first-child")).to_have_class("lead")
    page.reload()
    for number in range(len(lessons)):
        if number == 2:
            assert page.evaluate("inSight.report()")[1] == {}
            page.goto("/")
            player.button("Weiterlernen")
        if number == 4:
            page.reload()
        player.phase()
        reasons.update(page.evaluate(BLUNDER))
        player.press(".confirm.wanted")
        page.wait_for_selector(
            f'.guide[data-lesson="{[*lessons.values()][number]}"]', state="detached"
        )
    expect(page.locator(".results h2")).to_have_text("Du gewinnst!")
    assert shown == set(lessons.items())
    assert len(reasons) > 10
    assert all(reasons)
    assert page.evaluate("inSight.report()")[1] == {}
    player.button("Echte Partie")
    expect(page.locator(".board .nameplate")).to_have_count(3)  # the ladder's first table
    page.goto("/")
    expect(page.locator(f".box.{game} .primary")).to_contain_text("spielen")
