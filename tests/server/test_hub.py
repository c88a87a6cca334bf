"""The hub without a server around it."""

import asyncio
import random
import selectors
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from bricabrac.games.registry import GAMES
from bricabrac.server.keys import new_id
from bricabrac.server.refusal import Refusal
from bricabrac.server.storage.database import connect
from bricabrac.server.storage.store import Store
from bricabrac.server.tables import opening
from bricabrac.server.tables.entries import Chat, Seat, Settings
from bricabrac.server.tables.hub import Hub
from bricabrac.server.tables.loading import SLICE_SECONDS, Slices
from bricabrac.server.tables.seating import EditionChoice
from bricabrac.server.work import Work
from tests.support.clocks import FakeClock

BOOK = GAMES["klunker"]


@pytest.fixture
def with_hub(database):
    async def hold(scene):
        work = Work(thinkers=1, writers=1)
        store = Store(connect(database), work, max_tables=4)
        try:
            return await scene(Hub(store, work, FakeClock()))
        finally:
            await store.close()
            await work.close()

    with ThreadPoolExecutor(1) as thread:  # Playwright may own this thread's loop
        yield lambda scene: thread.submit(asyncio.run, hold(scene)).result()


async def open_table(hub, seed=0):
    edition, seats = BOOK.edition.built_in("standard"), [Seat(name="A")] * 3
    entries = opening.open_table(
        BOOK, EditionChoice(edition), seats, Settings(), random.Random(seed).random
    )
    return await hub.open(*await hub.build(new_id(), entries), "")


def chat(_table):
    return [Chat(seat=0, text="hi")]


def test_draws_come_from_the_source_that_is_passed_in(with_hub):
    async def scene(hub):
        return [(await open_table(hub, seed)).match.log for seed in (1, 1, 2)]

    one, same, other = with_hub(scene)
    assert one == same != other


def test_every_listener_hears_a_change_even_if_one_fails(with_hub, caplog):
    async def scene(hub):
        heard = []
        hub.listeners += [lambda change: 1 / 0, heard.append]
        table = await open_table(hub)
        assert (await hub.change(table.id, chat)).position == 3
        assert [change.before for change in heard] == [None, table]

    with_hub(scene)
    assert "A listener failed" in caplog.text


def test_changes_that_share_a_commit_do_not_share_a_failure(with_hub):
    async def scene(hub):
        tables = [await open_table(hub) for _ in range(4)]
        other_process = Hub(hub.store, Work(thinkers=1, writers=1), FakeClock())
        await other_process.change(tables[2].id, chat)
        changes = [*(hub.change(table.id, chat) for table in tables * 3), open_table(hub)]
        *_, refused = await asyncio.gather(*changes, return_exceptions=True)
        assert isinstance(refused, Refusal)
        return [len(await hub.store.read(table.id, 0)) for table in tables]

    assert with_hub(scene) == [5, 5, 6, 5]


def test_the_loop_sleeps_between_the_slices_of_a_long_load():
    """Only then do the database's threads get the GIL."""
    happened = []

    class Watched(selectors.DefaultSelector):
        def select(self, timeout=None):
            happened.append("sleep" if timeout else "poll")
            return super().select(timeout)

    def pieces():
        for _ in range(5):
            time.sleep(2 * SLICE_SECONDS)
            yield happened.append("slice")

    loop = asyncio.SelectorEventLoop(Watched())
    loop.time = lambda: happened.count("sleep")  # time passes only while it sleeps
    with ThreadPoolExecutor(1) as thread, closing(loop):
        thread.submit(loop.run_until_complete, Slices().run(pieces())).result()
    assert [each for each in happened if each != "poll"] == ["slice", "sleep"] * 5
