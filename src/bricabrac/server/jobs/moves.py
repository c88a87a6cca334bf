"""Makes the moves that the server owes: for bots, for clocks that ran out, and forced ones."""

import asyncio
import logging
import time

from bricabrac.bots.players import make_bot, whole_turn
from bricabrac.server.jobs.pool import LIVE, SearchPool
from bricabrac.server.refusal import Refusal
from bricabrac.server.tables import playing
from bricabrac.server.tables.hub import Hub, Room
from bricabrac.server.tables.table import Duty, Table

# The process that wrote a table's last entry serves it. The others wait this long for it to die.
COURTESY_SECONDS = 3.5
RETRY_SECONDS = 1
log = logging.getLogger("bricabrac")


class Runner:
    def __init__(self, hub: Hub, pool: SearchPool, think_seconds: float) -> None:
        self._hub, self._pool, self._think_seconds = hub, pool, think_seconds
        self._serving: dict[str, asyncio.Task[None]] = {}
        self._alarms: dict[str, asyncio.TimerHandle] = {}
        self._stopped = False
        hub.on_change = self.attend

    def attend(self, room: Room, pause: float = 0) -> None:
        """Serve a table's next duty now, or set an alarm for it."""
        id, duty = room.table.id, room.table.duty
        self.forget(id)
        if duty is None or id in self._serving or self._stopped:
            return
        courtesy = COURTESY_SECONDS if self._hub.store.is_shared and not room.ours else 0
        wait = max(pause, duty.at + courtesy - time.time())
        if wait > 0:
            self._alarms[id] = asyncio.get_running_loop().call_later(wait, self.attend, room)
        else:
            self._serving[id] = asyncio.create_task(self._serve(room.table, duty))

    def forget(self, id: str) -> None:
        if alarm := self._alarms.pop(id, None):
            alarm.cancel()

    def stop(self) -> None:
        self._stopped = True
        for task in self._serving.values():
            task.cancel()

    async def _serve(self, table: Table, duty: Duty) -> None:
        pause = 0
        try:
            moves, turn = await self._choose(table, duty), table.turns[duty.seat]
            await self._hub.change(table.id, lambda now: playing.serve(now, duty, turn, moves))
        except Exception as error:
            pause = RETRY_SECONDS
            if not isinstance(error, Refusal):
                log.exception("A move for table %s failed", table.id[:6])
        finally:
            del self._serving[table.id]
        if room := self._hub.rooms.get(table.id):
            self.attend(room, pause)

    async def _choose(self, table: Table, duty: Duty) -> list[str]:
        match = table.running_match()
        if duty.by == "forced":
            return playing.forced_moves(match)
        sight, level = match.sight(duty.seat), table.seats[duty.seat].bot or "normal"
        if level != "hard":
            return whole_turn(sight, make_bot(level))
        if len(sight.legal) > 1 or not match.ends_turn(match.legal[sight.legal[0]]):
            try:
                return await self._pool.run(
                    LIVE, lambda: whole_turn(sight, make_bot(level)), self._think_seconds
                )
            except TimeoutError:
                log.info("No time for a search at table %s: normal moves instead", table.id[:6])
            except Exception:
                log.exception("A search failed at table %s: normal moves instead", table.id[:6])
        return whole_turn(sight, make_bot("normal"))
