"""Someone at a browser, who plays with a mouse, a finger or the keyboard."""

import json
import shutil

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
USABLE = ':not([aria-disabled="true"])'
UNCHOSEN = f'.dock .choice{USABLE}:not([aria-pressed="true"])'
ACTIVE = '.dock[data-active="true"]'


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
        self.context = browser.new_context(
            viewport=viewport, has_touch=by == "touch", base_url=url, **context
        )
        first = json.dumps(json.dumps({"speed": speed, **(preferences or {})}))
        self.context.add_init_script(
            f'try {{ localStorage["bricabrac.preferences"] ??= {first} }} catch {{}}'
        )
        self.page, self.by, self.errors = self.context.new_page(), by, []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    def sit(self, *callers):
        tokens = ",".join(caller.token for caller in callers)
        self.page.goto(f"/t/{callers[0].table}#seat={tokens}")
        self.page.wait_for_selector(".dock, .room")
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
        """Wait for a turn or the end, and say which."""
        dock = self.page.wait_for_selector(f"{ACTIVE}[aria-busy=false], .dock[data-phase=over]")
        return dock.get_attribute("data-phase")

    def choose(self):
        """Make a turn's choices. Gives the button that confirms them."""
        phase = self.phase()
        if phase in ("windows", "buying"):
            self.press(UNCHOSEN)
        elif phase == "picks":
            self.press(
                self.page.locator(UNCHOSEN).nth(
                    int(self.page.locator(".chronicle .round").count() * 5 % 6)
                )
            )
        elif phase == "safes":
            for _ in range(min(3, self.page.locator(UNCHOSEN).count())):
                self.press(UNCHOSEN)
            return ".confirm.pass"
        else:
            while self.phase() and self.has(UNCHOSEN):
                self.press(UNCHOSEN)
        return f".confirm{USABLE}"

    def take_turn(self):
        self.press(self.choose())

    def finish(self, each_turn=lambda: None):
        while self.phase() != "over":
            each_turn()
            self.take_turn()
