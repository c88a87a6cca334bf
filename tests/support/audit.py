"""Checks whatever a page shows for accessibility, with axe-core."""

import pytest

from tests.support.games import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
RUN = """async () => {
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations, passes } = await axe.run({ runOnly, resultTypes: ["violations"] });
  const describe = (v) => v.nodes.map((n) => `${v.id} ${n.html} ${n.failureSummary}`);
  return [passes.length, violations.flatMap(describe)];
}"""


class Audit:
    def __init__(self, player):
        if not AXE.exists():
            pytest.skip("axe-core is missing: run npm install")
        self._player, self._page, self.found = player, player.page, {}

    def check(self, screen, ready):
        self._page.wait_for_selector(ready)
        if not self._page.evaluate("'axe' in window"):
            self._page.evaluate(AXE.read_text("utf-8"))
        passes, self.found[screen] = self._page.evaluate(RUN)
        assert passes > 5

    def check_dialog(self, screen, opener, ready="dialog"):
        self._player.press(opener)
        self.check(screen, ready)
        self._page.keyboard.press("Escape")

    def violations(self):
        return {screen: violations for screen, violations in self.found.items() if violations}
