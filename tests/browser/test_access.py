"""axe-core on every screen."""

import pytest

from tests.support.games import ROOT
from tests.support.server import Caller

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
RUN = """async () => {
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations, passes } = await axe.run({ runOnly, resultTypes: ["violations"] });
  const describe = (v) => v.nodes.map((n) => `${v.id} ${n.html} ${n.failureSummary}`);
  return [passes.length, violations.flatMap(describe)];
}"""


@pytest.mark.parametrize(
    ("game", "theme", "size", "language"),
    [
        ("klunker", "dark", (360, 640), "de"),
        ("fundstuecke", "light", (1440, 900), "en"),
        pytest.param("klunker", "light", (1440, 900), "en", marks=pytest.mark.thorough),
        pytest.param("fundstuecke", "dark", (360, 640), "de", marks=pytest.mark.thorough),
    ],
)
def test_no_screen_has_a_violation(visit, server, game, theme, size, language):
    if not AXE.exists():
        pytest.skip("axe-core is missing: run npm install")
    player = visit(size=size, color_scheme=theme, locale=language)
    page, found = player.page, {}

    def check(screen, ready):
        page.wait_for_selector(ready)
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text("utf-8"))
        passes, violations = page.evaluate(RUN)
        assert passes > 5
        found[screen] = violations

    def check_dialog(screen, opener, ready="dialog"):
        player.press(opener)
        check(screen, ready)
        page.keyboard.press("Escape")

    host = server.open(game, auto_start=False)
    page.goto(f"/t/{host.table}")
    check("invitation", ".qr")
    player.sit(host)
    check("waiting room", ".places select")
    check_dialog("rules", ".bar button")
    page.goto("/")
    check("home", ".my-tables .tag")
    player.sit(*server.full_table(game, clock=3600))
    check("curtain", ".curtain")
    check_dialog("menu", ".bar > button:last-of-type")
    player.sit(server.open(game, ["human", "easy", "easy"])).phase()
    check_dialog("hint", ".tools > button", ".advice")
    if player.has(".details"):
        check_dialog("details", ".details")
        check_dialog("log", ".last-move > button")
    first_game = server.http.post("/api/first-games", json={"game": game, "name": "Kim"})
    player.sit(Caller(server, **first_game.json()))
    while (phase := player.phase()) != "over":
        if phase not in found:
            player.page.evaluate("autoplay.press(document.querySelector('.wanted'))")
            check(phase, ".dock[aria-busy=false]")
        player.hurry("turn")
    check("results", ".results")
    player.press(".results button:nth-of-type(3)")
    check("replay", ".transport")
    player.press(".dock > .buttons > button")
    player.press(".review summary")
    check("review", ".review td button")
    player.press(".review td button")
    check("decision", ".dock.marked[aria-busy=false]")
    page.goto(f"/strategy/{game}")
    check("strategy", ".evidence")
    player.press(".themes a")
    player.press(".puzzle")
    check("puzzle", ".dock[aria-busy=false]")
    player.press(".tools button >> nth=1")
    player.press(".tools button")
    check("puzzles", ".puzzle.seen")
    page.goto("/docs")
    check("reference", "h3")
    assert {screen: violations for screen, violations in found.items() if violations} == {}
