"""Makes the moves that the server owes: for bots, for clocks that ran out, and forced ones."""

import asyncio
import logging
import math
import secrets
import time
from collections.abc import Mapping

from bricabrac.bots.analysis import seat_to_move
from bricabrac.bots.levels import LEVELS, Level, Method, stand_in_level
from bricabrac.bots.players import Bot, built_in_bot, whole_turn
from bricabrac.engine.match import Draws
from bricabrac.engine.view import Sight, View
from bricabrac.server.config import Config
from bricabrac.server.jobs.bot_process import Failure
from bricabrac.server.jobs.own_bots import OwnBot
from bricabrac.server.pool import Pool
from bricabrac.server.refusal import Refusal
from bricabrac.server.tables import playing
from bricabrac.server.tables.clocks import Clocks
from bricabrac.server.tables.dealing import number_of
from bricabrac.server.tables.hub import Hub, Room
from bricabrac.server.tables.playing import Choice
from bricabrac.server.tables.table import Duty, Table
from bricabrac.server.tasks import Tasks
from bricabrac.text.phrases import printable

# The process that wrote a table's last entry serves it. The others wait this long for it to die.
COURTESY_SECONDS = 3.5
RETRY_SECONDS = 1
log = logging.getLogger("bricabrac")


class _LastResort:
    def choose(self, view: View) -> str:
        return secrets.choice(view.legal_moves)


def _bot_for(table: Table, seat: int, level: Level) -> Bot:
    """In a deal, it answers the same position alike at every table."""
    seed = number_of(table.deal.seed, seat, table.turns[seat]) if table.deal else None
    return built_in_bot(level, seed)


class OwedMoves:
    def __init__(
        self,
        hub: Hub,
        clocks: Clocks,
        tasks: Tasks,
        config: Config,
        draws: Draws,
        own_bots: Mapping[str, OwnBot],
    ) -> None:
        self._own_bots = own_bots
        self._hub, self._clocks, self._tasks, self._draws = hub, clocks, tasks, draws
        self._think_seconds = config.think_seconds
        self._pool = Pool("bot", config.thinkers)  # of its own, so that no hint is ever ahead
        # By game and level: when its first search began, or infinity once that has ended.
        self._first_search: dict[tuple[str, str], float] = {}
        self._serving: set[str] = set()
        self._alarms: dict[str, asyncio.TimerHandle] = {}
        self.postponed: set[str] = set()  # tables whose clocks downtime has put back
        self._stopped = False
        hub.listeners.append(lambda change: self.attend(change.room))

    def attend(self, room: Room, pause: float = 0) -> None:
        """Serve a table's next duty now, or set an alarm for it."""
        id, duty = room.table.id, room.table.duty
        self.forget(id)
        if self._own_bots and room.table.status == "over":
            self.leave(id)
        if duty is None or id in self._serving or self._stopped:
            return
        courtesy = COURTESY_SECONDS if self._hub.store.is_shared and not room.ours else 0
        if (due := self._due(room.table, duty)) > duty.at:
            self.postponed.add(id)
        wait = max(pause, due + courtesy - time.time())
        if wait > 0:
            self._alarms[id] = asyncio.get_running_loop().call_later(wait, self.attend, room)
        else:
            self._serving.add(id)
            self._tasks.start("A bot's move", self._serve(room.table, duty, room.address))

    def forget(self, id: str) -> None:
        self.postponed.discard(id)
        if alarm := self._alarms.pop(id, None):
            alarm.cancel()

    def leave(self, id: str) -> None:
        """A table that is over, or no longer in memory."""
        self.forget(id)
        for bot in self._own_bots.values():
            bot.leave(id)

    def stop(self) -> None:
        self._stopped = True

    def _due(self, table: Table, duty: Duty) -> float:
        return (duty.by == "clock" and self._clocks.deadline(table)) or duty.at

    async def _serve(self, table: Table, duty: Duty, address: str) -> None:
        pause, turn = 0, table.turns[duty.seat]
        try:
            if duty.by == "clock":
                await self._clocks.beat()  # this process may just have woken up
            if self._due(table, duty) <= time.time():
                choice = await self._choose(table, duty, address)
                await self._hub.change(
                    table.id, lambda now: playing.serve(now, duty, turn, choice, self._draws)
                )
        except Exception as error:
            pause = RETRY_SECONDS
            if not isinstance(error, Refusal):
                log.exception("A move for table %s failed", table.id[:6])
        finally:
            self._serving.remove(table.id)
        if room := self._hub.rooms.get(table.id):
            self.attend(room, pause)

    async def _choose(self, table: Table, duty: Duty, address: str) -> Choice:
        match = table.running_match()
        if duty.by == "plan":
            return Choice([], duty.by)  # `serve` reads it, in case it is replaced meanwhile
        if table.script:
            return Choice(table.script.turn(match), duty.by)
        if duty.by == "forced":
            return Choice(playing.forced_moves(match), duty.by)
        sight, quick = match.sight(duty.seat), stand_in_level(table.book)
        own, by, fault = LEVELS.get(table.seats[duty.seat].bot or "", quick), duty.by, None
        if table.seats[duty.seat].has_own_bot:
            try:
                return Choice(await self._ask_own_bot(table, duty.seat, sight), by)
            except Failure as failure:
                name, cause = table.seats[duty.seat].bot, printable(str(failure))
                log.warning("At table %s, the bot %s %s", table.id[:6], name, cause)
                by, fault = "fallback", failure.fault
        obvious = len(match.legal) == 1 and match.ends_turn(*match.legal.values())
        for level in dict.fromkeys([own, quick]):
            try:
                if level.method != Method.SEARCH or obvious:
                    return Choice(whole_turn(sight, _bot_for(table, duty.seat, level)), by, fault)
                return Choice(await self._search(sight, level, address, table), by)
            except TimeoutError:
                log.info("No time for a search at table %s: normal moves instead", table.id[:6])
            except Exception:
                log.exception("The bot %s failed at table %s", level.name, table.id[:6])
            by = "fallback" if duty.by == "bot" else duty.by
        return Choice(whole_turn(sight, _LastResort()), by, fault)

    async def _ask_own_bot(self, table: Table, seat: int, sight: Sight) -> list[str]:
        if not (bot := self._own_bots.get(table.seats[seat].bot or "")):
            raise Failure("missing", "is missing: this server was started without it")
        seed = number_of(table.deal.seed, seat) % 2**32 if table.deal else secrets.randbits(32)
        return await bot.turn(table.id, sight, seed)

    async def _search(self, sight: Sight, level: Level, address: str, table: Table) -> list[str]:
        first, key = self._first_search, (sight.book.name, level.name)
        if time.monotonic() - first.get(key, math.inf) > self._think_seconds:
            raise TimeoutError  # it is still being compiled, so waiting would be in vain

        def think() -> list[str]:
            first.setdefault(key, time.monotonic())
            try:
                return whole_turn(sight, _bot_for(table, seat_to_move(sight), level))
            finally:
                first[key] = math.inf

        async with asyncio.timeout(self._think_seconds):
            return await self._pool.run(think, (address, table.id))
