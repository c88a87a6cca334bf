"""One server process: its parts, and the chores that keep them in step with the database."""

import asyncio
import gc
import json
import logging
import threading
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import TypeVar

import sqlalchemy as sa

from bricabrac.engine.game import unpredictable
from bricabrac.engine.match import Draws
from bricabrac.jit.cache import cache_folder
from bricabrac.server.config import Config
from bricabrac.server.guard import Rate
from bricabrac.server.jobs import departures
from bricabrac.server.jobs.hints import Hints
from bricabrac.server.jobs.moves import OwedMoves
from bricabrac.server.jobs.own_bots import OwnBot
from bricabrac.server.jobs.push import Pusher
from bricabrac.server.jobs.reviews import Reviews
from bricabrac.server.jobs.shares import Allowances, Asker
from bricabrac.server.jobs.warm_up import warm_up, warm_up_worker
from bricabrac.server.jobs.worker import Worker
from bricabrac.server.offers import Offers
from bricabrac.server.players import ratings
from bricabrac.server.pool import Pool
from bricabrac.server.refusal import Refusal
from bricabrac.server.storage.news import listen
from bricabrac.server.storage.own_secrets import load_secrets
from bricabrac.server.storage.revocations import revoked_since
from bricabrac.server.storage.store import Store
from bricabrac.server.tables.clocks import Clocks
from bricabrac.server.tables.hub import Hub
from bricabrac.server.tables.presence import Presence, guest
from bricabrac.server.tables.table import Table
from bricabrac.server.tasks import Answers, Tasks

T = TypeVar("T")
CHORE_SECONDS = 0.5
MEGABYTE = 1024 * 1024
log = logging.getLogger("bricabrac")


class Services:
    def __init__(
        self,
        config: Config,
        offers: Offers,
        engine: sa.Engine,
        shared_url: str | None = None,
        draws: Draws = unpredictable,
    ) -> None:
        self.config, self.shared_url, self.draws = config, config.public_url or shared_url, draws
        self.offers, self._own_bots = offers, {b.name: OwnBot(b.file, config) for b in offers.bots}
        self._tasks = tasks = Tasks()
        self.store = Store(engine, config.max_tables)
        self.secrets = load_secrets(engine)
        self.hub = Hub(self.store, tasks)
        self.presence = Presence(config.grace_seconds)
        self.clocks = Clocks(self.store, on_return=lambda: self._show(self.hub.rooms))
        self._moves = OwedMoves(self.hub, self.clocks, tasks, config, draws, self._own_bots)
        self.pusher = Pusher(self.hub, self.clocks, tasks, config, self.secrets.push)
        self._revoked: Collection[str] = ()  # the rows that have been heeded
        self._revoked_until, self._heeding = time.time(), asyncio.Lock()

        self._allowances = Allowances(config.searches_per_minute)
        self._trial_allowances = Allowances(config.trials_per_minute)
        coach = Pool("coach", config.thinkers, gives_way=True)
        self.hints = Hints(coach, config.thinkers, tasks, self._allowances)
        self.reviews = Reviews(self.store, coach, tasks, self._allowances)
        self._worker, self._worker_woken = Worker(), False
        self._trials = Worker()  # another, since a trial takes seconds and at first compiles
        self.replays = Answers(tasks, "A replay", 16 * MEGABYTE)
        self.qr_codes = Answers(tasks, "A QR code", MEGABYTE)

        self.openings = Rate(config.tables_per_hour, 3600)
        self.messages = Rate(config.messages_per_minute, 60)
        self.sockets: Counter[str] = Counter()  # by address

        self.ready = asyncio.Event()
        self.first_start = not cache_folder().exists()
        self.can_search = False
        self.failure: str | None = None  # why the server cannot go on
        self.on_failure: Callable[[], None] = lambda: None
        self._closing = threading.Event()

    def away_since(self, table: Table, seat: int) -> float | None:
        token = table.seats[seat].token
        since = self.presence.away_since(guest(table.id, token)) if token else None
        if since and table.is_slow and table.match:  # presence is forgotten within minutes
            return table.silent_since(seat)
        return since and max(since, table.started)

    def grace_at(self, table: Table) -> float:
        """For how long a player must be away before others may give their seat to a bot."""
        slow = (self.config.slow_grace_seconds, table.settings.clock or 0) if table.is_slow else ()
        return max([self.config.grace_seconds, *slow])

    def in_worker(
        self, asker: Asker, kind: str, job: Callable[[], T], counted: bool = True
    ) -> Awaitable[T]:
        work = partial(self._worker.run, job, asker.share(kind))
        return self._allowances.admit(asker, work, counted)

    def try_edition(self, asker: Asker, job: Callable[[], T]) -> Awaitable[T]:
        return self._trial_allowances.admit(asker, partial(self._trials.run, job, asker.share("")))

    def expect_people(self) -> None:
        """The worker takes seconds to start, which nobody should wait for after a click."""
        if not self._worker_woken:
            self._worker_woken = True
            self._tasks.start("Starting the worker", self._wake_worker())

    async def _wake_worker(self) -> None:
        await self.wait_until_ready()
        await self._worker.run(warm_up_worker, ())

    async def wait_until_ready(self) -> None:
        await self.ready.wait()
        if self.failure:
            raise Refusal(503, "stopping")

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._tasks.start("Compiling", self._warm_up())
        clear_seats = partial(departures.clear_all, self.hub, self.draws)
        for chore in (
            self._tend_tables,
            self.heed_revocations,
            self._count_results,
            self.pusher.attend,
            clear_seats,
        ):
            self._tasks.start("A chore", self._repeat(chore))
        if self.store.is_shared:
            loop = asyncio.get_running_loop()

            def hear(text: str | None) -> None:
                loop.call_soon_threadsafe(self._tasks.start, "Hearing news", self._hear(text))

            arguments = self.store.engine, hear, self._closing
            threading.Thread(target=listen, args=arguments, name="listen", daemon=True).start()
        yield
        self._closing.set()
        self._moves.stop()
        self._tasks.stop()
        for bot in self._own_bots.values():
            await bot.stop()
        await self.store.close()
        log.info("Stopped. Every table is stored.")

    async def _warm_up(self) -> None:
        if self.first_start:
            log.info("Compiling the games. This happens once, and the page works meanwhile.")
        thread = Pool("compile", 1)
        try:
            await thread.run(partial(warm_up, search=False))
            with suppress(Refusal):  # the chores try again
                await self.clocks.beat()
            self.ready.set()
            for bot in self._own_bots.values():
                await bot.prepare()
            await thread.run(partial(warm_up, search=True))
        except Exception as error:
            log.exception("Compiling failed")
            cause = f"{type(error).__name__}: {error}".partition("\n")[0]
            self.failure = f"cannot compile the games into {cache_folder()}: {cause}"
            self.ready.set()
            self.on_failure()
            return
        # Numba leaves a million objects, which the collector would walk again and again.
        gc.freeze()
        gc.set_threshold(20_000)
        self.can_search = True
        if self.first_start:
            log.info("Compiled.")

    async def _repeat(self, chore: Callable[[], Awaitable[None]]) -> None:
        await self.wait_until_ready()
        while True:
            try:
                await chore()
            except Refusal:
                await asyncio.sleep(2)  # the store has logged it
            except Exception:
                log.exception("A chore failed")
            await asyncio.sleep(CHORE_SECONDS)

    async def heed_revocations(self) -> None:
        async with self._heeding:
            now = time.time()
            rows = await self.store.ask(revoked_since, self._revoked_until)
            subjects = {subject for id, subject in rows.items() if id not in self._revoked}
            self._revoked, self._revoked_until = rows, now
        if subjects:
            self.hub.revoke(subjects)
        for id in subjects:
            self._moves.forget(id)

    async def _count_results(self) -> None:
        while await self.store.ask(ratings.any_due):
            await self.store.do(ratings.count_due)

    async def _tend_tables(self) -> None:
        await self.clocks.beat()
        for id in self.hub.sweep(self.config.idle_seconds):
            self._moves.leave(id)
        self._show(self.presence.forget())
        self.pusher.looks.forget()
        looks = [{"looks": report} for report in self.pusher.looks.reports()]
        for news in [*self.presence.reports(), *looks]:
            if self.store.is_shared:
                await self.store.tell_others(news)
        overdue = await self.store.overdue(time.time(), self.hub.damaged | self._moves.postponed)
        await self._refresh(overdue, load=True)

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
        elif "looks" in news:
            self.pusher.looks.hear(news["looks"])
        elif not news:
            await self._refresh(list(self.hub.rooms))
        else:
            await self.hub.hear(news["table"], news["position"])
