import pytest
from playwright.sync_api import expect, sync_playwright

from bricabrac.server.clock import Clock
from tests.support.player import CHROMIUM, Player
from tests.support.server import UNLIMITED, Server

PATIENCE = 90_000
# Fewer processes, which saves a fifth of the browser's work.
FRUGAL = ["--disable-gpu", "--in-process-gpu", "--enable-features=NetworkServiceInProcess2"]
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A page has the real time, so its server does too."""
    with Server(
        tmp_path_factory.mktemp("site"), clock=Clock(), grace_seconds=1, **UNLIMITED
    ) as own:
        yield own


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("the browser tests need Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FRUGAL)


@pytest.fixture
def visit(browser, server):
    """Makes players, and fails the test if their pages logged an error that it did not clear."""
    players = []

    def arrive(at=server, **options):
        players.append(Player(browser, at.url, **options))
        players[-1].page.set_default_timeout(PATIENCE)
        return players[-1]

    yield arrive
    errors = [error for player in players for error in player.errors]
    for player in players:
        player.context.close()
    assert not errors
