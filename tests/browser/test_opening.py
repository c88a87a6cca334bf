"""How the page loads: the first time, again, and with no network."""

import pytest
from playwright.sync_api import expect

from bricabrac.server.clock import Clock
from tests.support.server import Server


def test_the_first_load_is_small_and_a_repeat_visit_asks_for_little(visit, server, monkeypatch):
    page = visit(service_workers="allow").page
    page.goto("/", wait_until="networkidle")
    loads = page.evaluate(
        "performance.getEntries().filter(e => 'transferSize' in e)"
        ".map(e => [e.name, e.transferSize])"
    )
    assert all(name.startswith(server.url) for name, _ in loads)
    assert 20_000 < sum(size for _, size in loads) < 350_000
    me, requests = server.open(seats=["human", "easy", "easy"]), []
    monkeypatch.setattr(server.parts.limits.requests, "spend", requests.append)
    for path, ready in (("/", ".box"), (f"/t/{me.table}", ".dock")):
        requests.clear()
        page.goto(path, wait_until="networkidle")
        assert page.locator(ready).count() > 0
        assert 0 < len(requests) <= 10


@pytest.mark.integration
def test_with_no_network_the_page_says_so_and_comes_back_by_itself(visit, tmp_path):
    with Server(tmp_path, clock=Clock()) as server:
        player = visit(server, service_workers="allow", preferences={"language": "de"})
        page = player.page
        page.goto("/")
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        server.kill()
        page.goto("/history")
        expect(page.locator("h1:visible")).to_have_text("Bricabrac ist nicht erreichbar")
        server.start()
        page.wait_for_selector(".bar")
        assert page.url.endswith("/history")
        player.forgive_outages("503")
