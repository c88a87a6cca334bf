"""Someone at a browser, who plays with a mouse, a finger or the keyboard."""

import json
import shutil
from pathlib import Path

# The headless shell opens a page in half the time.
_NAMES = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), None)
USABLE = ':not([aria-disabled="true"])'
UNCHOSEN = f'.table .choice{USABLE}:not([aria-pressed="true"])'
ACTIVE = '.dock[data-active="true"]'
AUTOPLAY = Path(__file__).with_name("autoplay.js")
IN_SIGHT = Path(__file__).with_name("in_sight.js")


class Player:
    def __init__(
        self,
        browser,
        url,
        by="mouse",
        size=(1440, 900),
        speed="instant",
        preferences=None,
        **context,
    ):
        viewport = {"width": size[0], "height": size[1]}
        context.setdefault("service_workers", "block")  # which costs each visit a process
        self.context = browser.new_context(
            viewport=viewport, has_touch=by == "touch", base_url=url, **context
        )
        chosen = {"speed": speed, "sound": False, **(preferences or {})}  # None is the default
        first = json.dumps(json.dumps({key: it for key, it in chosen.items() if it is not None}))
        self.context.add_init_script(
            f'try {{ localStorage["bricabrac.preferences"] ??= {first} }} catch {{}}'
        )
        self.context.add_init_script(path=AUTOPLAY)
        self.page, self.by, self.errors = self.context.new_page(), by, []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_error)

    def _note_error(self, line):
        if line.type == "error":
            self.errors.append(f"{line.text} at {line.location['url']}")

    def forgive_outages(self, *more):
        """Forget the network's errors, for a test that cuts the connection on purpose."""
        signs = "net::", "WebSocket", *more
        self.errors[:] = [error for error in self.errors if not any(s in error for s in signs)]

    def sit(self, *callers):
        tokens = ",".join(caller.token for caller in callers)
        self.page.goto(f"/t/{callers[0].table}#seat={tokens}")
        self.page.wait_for_selector(".dock, .room, .results")
        return self

    def become(self, person):
        """Take the person's cookie, and so become their device."""
        for name, value in person.http.cookies.items():
            cookie = {"name": name, "value": value, "domain": "127.0.0.1", "path": "/api"}
            self.context.add_cookies([cookie | {"httpOnly": True}])
        return self

    def press(self, target):
        """The target is a selector or a locator."""
        target = (self.page.locator(target) if isinstance(target, str) else target).first
        if self.by == "mouse":
            target.click()
        elif self.by == "touch":
            target.tap()
        else:
            self._tab_to(target)
            self.page.keyboard.press("Enter")

    def _tab_to(self, target):
        way = """(target) => target === document.activeElement ? null
            : target.compareDocumentPosition(document.activeElement) & 4 ? "Shift+Tab" : "Tab" """
        for _ in range(80):
            if not (key := target.evaluate(way)):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"the keyboard cannot reach {target}")

    def button(self, name):
        self.press(self.page.get_by_role("button", name=name))

    def has(self, selector):
        return self.page.locator(selector).count() > 0

    def phase(self):
        """Wait for the player's turn, and give its phase. Gives "over" at the end of the game."""
        found = self.page.wait_for_selector(f"{ACTIVE}[aria-busy=false], .results")
        return found.get_attribute("data-phase") or "over"

    def choose(self):
        """Make a turn's choices. Gives the button that confirms them."""
        phase = self.phase()
        if self.has(".guide"):
            self._choose_all(".choice.wanted")
        elif phase in ("windows", "buying"):
            self.press(UNCHOSEN)
        elif phase == "picks":
            line = int(self.page.locator(".board").get_attribute("data-line"))
            self.press(self.page.locator(UNCHOSEN).nth(line % 6))
        elif phase == "safes":
            for _ in range(min(3, self.page.locator(f".hand .choice{USABLE}").count())):
                self.press(UNCHOSEN)
            self.press(".choice.pass")
        else:
            self._choose_all(f"{UNCHOSEN}.heap")
            self._choose_all(UNCHOSEN)
        self.phase()
        return f".confirm{USABLE}"

    def _choose_all(self, selector):
        while self.phase() and self.has(selector):
            self.press(selector)

    def play(self, moves):
        """Choose exactly these moves, and confirm them."""
        for move in [move for move in moves if move != "done"]:
            self.phase()
            self.press(f'.choice[data-move="{move}"]:not([aria-pressed="true"])')
        self.phase()
        self.press(".confirm")
        if self.has(".yes"):
            self.press(".yes")

    def take_turn(self):
        self.press(self.choose())

    def finish(self, each_turn=lambda: None):
        while self.phase() != "over":
            each_turn()
            self.take_turn()

    def hurry(self, what="finish"):
        """Play one "turn", or to the "finish", from inside the page."""
        self.phase()
        self.page.evaluate(f"autoplay.{what}()")
