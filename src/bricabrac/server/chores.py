"""What a server does by itself from its start to its end, to keep in step with the database."""

import asyncio
import json
import logging
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from functools import partial

from bricabrac.games.registry import GAMES
from bricabrac.server.jobs import departures
from bricabrac.server.parts import Parts
from bricabrac.server.players import ratings, rebuilding
from bricabrac.server.refusal import Refusal
from bricabrac.server.storage.news import listen

Chore = Callable[[], Awaitable[None]]
PAUSE_SECONDS, PAUSE_AFTER_REFUSAL = 0.5, 2
PAUSE_IN_A_REBUILD = 0.02  # between two steps, so that the event loop gets the GIL
log = logging.getLogger("bricabrac")


def chores_of(parts: Parts) -> list[Chore]:
    """The chores. Each may be repeated at any time, and by any process."""
    return [
        partial(_tend_tables, parts),
        parts.revocations.heed,
        partial(_count_results, parts),
        partial(_rebuild_ladders, parts),
        parts.pusher.attend,
        partial(departures.clear_all, parts.hub, parts.clock, parts.draws),
        parts.housekeeping.attend,
        parts.store.forget_deleted,
    ]


@asynccontextmanager
async def running(parts: Parts) -> AsyncIterator[None]:
    work, closing = parts.work, threading.Event()
    work.start("Compiling", parts.compiler.run())
    work.start("Starting the chores", _begin(parts))
    if parts.store.is_shared:
        loop = asyncio.get_running_loop()

        def hear(text: str | None) -> None:
            loop.call_soon_threadsafe(lambda: work.start("Hearing news", _hear(parts, text)))

        arguments = parts.store.engine, hear, parts.store.report, closing
        threading.Thread(target=listen, args=arguments, name="listen", daemon=True).start()
    yield
    closing.set()
    parts.moves.stop()
    work.cancel_tasks()
    await parts.store.close()
    await work.close()
    log.info("Stopped. Every table is stored.")


async def _begin(parts: Parts) -> None:
    """Requests are let in only once the turn clocks know for how long the server was down."""
    await asyncio.gather(*(parts.compiler.wait_for(book, "play") for book in GAMES.values()))
    with suppress(Refusal):  # the chores try again
        await parts.turn_clocks.beat()
    parts.compiler.let_in()
    for chore in chores_of(parts):
        parts.work.start("A chore", _repeat(parts, chore))
    for bot in parts.own_bots.values():
        bot.prepare()


async def _repeat(parts: Parts, chore: Chore) -> None:
    while True:
        try:
            await chore()
        except Refusal:  # the store has logged the cause
            await parts.clock.pause(PAUSE_AFTER_REFUSAL)
        except Exception:
            log.exception("A chore failed")
        await parts.clock.pause(PAUSE_SECONDS)


async def _count_results(parts: Parts) -> None:
    while await parts.store.ask(ratings.any_due):
        await parts.store.do(ratings.count_due)


async def _rebuild_ladders(parts: Parts) -> None:
    for owner in await parts.store.ask(rebuilding.pending):
        rebuild = rebuilding.Rebuild(owner)
        while await parts.store.do(rebuild.step):
            await parts.clock.pause(PAUSE_IN_A_REBUILD)


async def _tend_tables(parts: Parts) -> None:
    hub, looks = parts.hub, parts.pusher.looks
    await parts.turn_clocks.beat()
    for id in hub.sweep(parts.config.idle_seconds):
        parts.moves.leave(id)
    hub.show(parts.presence.forget())
    looks.forget()
    for news in [*parts.presence.reports(), *({"looks": report} for report in looks.reports())]:
        if parts.store.is_shared:
            await parts.store.tell_others(news)
    overdue = await parts.store.overdue(parts.clock.now(), hub.damaged | parts.moves.postponed)
    await _read_afresh(parts, overdue)


async def _read_afresh(parts: Parts, ids: Iterable[str]) -> None:
    for id in ids:
        with suppress(Refusal):
            await parts.hub.room(id, fresh=True)


async def _hear(parts: Parts, text: str | None) -> None:
    """Take in news from another process. None means that some news may have been missed."""
    news = json.loads(text or "{}")
    if "guests" in news:
        parts.hub.show(parts.presence.hear(news))
    elif "looks" in news:
        parts.pusher.looks.hear(news["looks"])
    elif news:
        await parts.hub.hear(news["table"], news["position"])
    else:
        await _read_afresh(parts, [*parts.hub.rooms])
