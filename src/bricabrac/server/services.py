"""One server process: its parts, and the chores that keep them in step with the database."""

import asyncio
import json
import logging
import threading
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress

import sqlalchemy as sa

from bricabrac.jit.cache import is_cached
from bricabrac.server.config import Config
from bricabrac.server.guard import Rate
from bricabrac.server.jobs.moves import Runner
from bricabrac.server.jobs.pool import BACKGROUND, LIVE, SearchPool
from bricabrac.server.jobs.reviews import Reviews
from bricabrac.server.jobs.warm_up import warm_up
from bricabrac.server.refusal import Refusal
from bricabrac.server.storage.database import cause_of
from bricabrac.server.storage.store import CHANNEL, Store
from bricabrac.server.tables.hub import Hub
from bricabrac.server.tables.presence import Presence, guest
from bricabrac.server.tables.table import Table

CHORE_SECONDS = 0.5
log = logging.getLogger("bricabrac")


class Services:
    def __init__(self, config: Config, engine: sa.Engine, shared_url: str | None = None) -> None:
        self.config, self.shared_url = config, config.public_url or shared_url
        self.store = Store(engine, config.max_tables)
        self.hub = Hub(self.store)
        self.pool = SearchPool(config.thinkers)
        self.runner = Runner(self.hub, self.pool, config.think_seconds)
        self.reviews = Reviews(self.store, self.pool)
        self.presence = Presence(memory=config.grace_seconds + 60)
        self.openings = Rate(config.tables_per_hour, 3600)
        self.searches = Rate(config.searches_per_minute, 60)
        self.messages = Rate(config.messages_per_minute, 60)
        self.sockets: Counter[str] = Counter()  # by address
        self.ready = asyncio.Event()
        self.first_start = not is_cached("search")
        self.can_search = False
        self._closing = threading.Event()

    def away_since(self, table: Table, seat: int) -> float | None:
        token = table.seats[seat].token
        since = self.presence.away_since(guest(table.id, token)) if token else None
        return since and max(since, table.started)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(self._warm_up()), asyncio.create_task(self._do_chores())]
        if self.store.is_shared:
            loop = asyncio.get_running_loop()
            threading.Thread(target=self._listen, args=[loop], name="listen", daemon=True).start()
        yield
        self._closing.set()
        self.runner.stop()
        self.reviews.stop()
        for task in tasks:
            task.cancel()
        await asyncio.to_thread(self.store.close)
        log.info("Stopped. Every table is stored.")

    async def _warm_up(self) -> None:
        if self.first_start:
            log.info("Compiling the games. This happens once, and the page works meanwhile.")
        await self.pool.run(LIVE, lambda: warm_up(search=False))
        self.ready.set()
        await self.pool.run(BACKGROUND, lambda: warm_up(search=True))
        self.can_search = True
        if self.first_start:
            log.info("Compiled.")

    async def _do_chores(self) -> None:
        await self.ready.wait()
        while True:
            try:
                await self._chores()
            except Refusal:
                await asyncio.sleep(2)  # the store has logged it
            except Exception:
                log.exception("A chore failed")
            await asyncio.sleep(CHORE_SECONDS)

    async def _chores(self) -> None:
        for id in self.hub.sweep(self.config.idle_seconds):
            self.runner.forget(id)
        self._show(self.presence.forget())
        for news in self.presence.reports():
            if self.store.is_shared:
                await self.store.tell_others(news)
        await self._refresh(await self.store.overdue(time.time(), self.hub.damaged), load=True)

    async def _refresh(self, ids: Iterable[str], load: bool = False) -> None:
        for id in ids:
            if load or id in self.hub.rooms:
                with suppress(Refusal):
                    await self.hub.room(id, fresh=True)

    def _show(self, ids: Iterable[str]) -> None:
        for id in ids:
            if room := self.hub.rooms.get(id):
                room.show()

    async def _hear(self, text: str | None) -> None:
        """News from another process, or with None word that some may have been missed."""
        news = json.loads(text or "{}")
        if "guests" in news:
            self._show(self.presence.hear(news))
        elif not news:
            await self._refresh(list(self.hub.rooms))
        elif (room := self.hub.rooms.get(news["table"])) and room.table.position < news["position"]:
            await self._refresh([news["table"]])

    def _listen(self, loop: asyncio.AbstractEventLoop) -> None:
        """In a thread, since psycopg's asyncio side does not run on Windows' default loop."""
        import psycopg

        engine = self.store.engine
        _, arguments = engine.dialect.create_connect_args(engine.url)
        alive = {"keepalives_idle": 10, "keepalives_interval": 5, "connect_timeout": 5}
        while not self._closing.is_set():
            try:
                with psycopg.connect(**{**arguments, **alive}, autocommit=True) as db:
                    db.execute(f"LISTEN {CHANNEL}")
                    asyncio.run_coroutine_threadsafe(self._hear(None), loop)
                    while not self._closing.is_set():
                        for notice in db.notifies(timeout=1):
                            asyncio.run_coroutine_threadsafe(self._hear(notice.payload), loop)
            except psycopg.Error as error:
                log.error("Listening to the database failed: %s", cause_of(error))
                self._closing.wait(1)
