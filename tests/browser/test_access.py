"""axe-core on every screen."""

import pytest

from tests.support.audit import Audit
from tests.support.callers import Caller, play_out
from tests.support.games import thorough
from tests.support.people import Club, ok

pytestmark = pytest.mark.integration


@pytest.mark.parametrize(
    ("game", "theme", "size", "language"),
    [
        ("klunker", "dark", (360, 640), "de"),
        ("fundstuecke", "light", (1440, 900), "en"),
        thorough("klunker", "light", (1440, 900), "en"),
        thorough("fundstuecke", "dark", (360, 640), "de"),
    ],
)
def test_no_screen_has_a_violation(visit, server, game, theme, size, language):
    player = visit(size=size, color_scheme=theme, locale=language)
    page, audit = player.page, Audit(player)
    check, check_dialog = audit.check, audit.check_dialog
    host = server.open(game, auto_start=False)
    page.goto(f"/t/{host.table}")
    check("invitation", ".qr")
    player.sit(host)
    check("waiting room", ".places select")
    check_dialog("rules", ".bar > [aria-haspopup]")
    page.goto("/")
    check("home", ".my-tables .tag")
    check_dialog("setup", ".setup")
    player.sit(*server.full_table(game, clock=3600))
    check("curtain", ".curtain")
    check_dialog("menu", ".bar > button:last-of-type")
    player.sit(alone := server.open(game, ["human", "easy", "easy"])).phase()
    check_dialog("question before a hint", ".tools > button", ".yes")
    alone.call("POST", "/hint")
    check_dialog("hint", ".tools > button", ".advice")
    if player.has(".details"):
        check_dialog("details", ".details")
        check_dialog("log", ".last-move > button")
    first_game = server.http.post("/api/first-games", json={"game": game, "name": "Kim"})
    player.sit(Caller(server, **first_game.json()))
    while (phase := player.phase()) != "over":
        if phase not in audit.found:
            player.page.evaluate("autoplay.press(document.querySelector('.wanted'))")
            check(phase, ".dock[aria-busy=false]")
        player.hurry("turn")
    check("results", ".results")
    check_dialog("more", ".more-steps")
    player.press(".more-steps"), player.press(".after-game button")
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
    check("puzzles", ".puzzle.missed")
    page.goto("/docs")
    check("reference", "h3")
    assert audit.violations() == {}


@pytest.mark.parametrize(
    ("theme", "size", "language"),
    [
        ("dark", (360, 640), "de"),
        thorough("light", (1440, 900), "en"),
    ],
)
def test_nor_has_a_page_about_players(visit, server, theme, size, language):
    club = Club(server, "Ada", "W" * 40, "Cleo")
    ada, ben, _ = club.people
    for person in (ada, ben):
        play_out([person.play_deal("fundstuecke")])
    ok(ada.open("fundstuecke", ["human", "easy", "easy"]).call("POST", "/abandon"))
    club.result(), ben.open(club=club.id), club.table(clock=86_400), club.standings(3)
    player = visit(size=size, color_scheme=theme, locale=language).become(ada)
    audit = Audit(player)
    for path, ready, openers in (
        ("/", ".table-row", [".table-row > button", ".home-foot button"]),
        (club.path, ".figures", [".member", ".members li button"]),
        ("/deals/fundstuecke", ".par", ["button.member", ".deal-results > .primary"]),
        ("/puzzles/klunker#all=1", ".puzzle", []),
        ("/history", ".trend", []),
        ("/me", ".devices", [".buttons .primary"]),
        (
            f"/join#{ben.post('/me/devices')['key']}",
            ".lone .primary",
            [".lone > button:not(.primary)"],
        ),
        (f"/join#{Club(server, 'Eve').key}", ".line", []),
    ):
        player.page.goto(path)
        audit.check(path, ready)
        assert player.page.evaluate("document.documentElement.scrollWidth") <= size[0], path
        for opener in openers:
            audit.check_dialog(path + opener, opener, "dialog:not(:has([role=status]))")
    assert audit.violations() == {}
