"""Makes the moves that the server owes: for bots, for clocks that ran out, and forced ones."""

import logging
from functools import partial

from bricabrac.engine.match import Draws
from bricabrac.server.clock import Alarm, Clock
from bricabrac.server.jobs.choosing import Chooser
from bricabrac.server.refusal import Refusal
from bricabrac.server.tables import playing
from bricabrac.server.tables.hub import Hub, Room
from bricabrac.server.tables.table import Duty, Table
from bricabrac.server.tables.turn_clocks import TurnClocks
from bricabrac.server.work import Work

# The process that wrote a table's last entry makes its owed moves. Other processes step in only
# after this long, in case that process has died.
COURTESY_SECONDS = 3.5
RETRY_SECONDS = 1
log = logging.getLogger("bricabrac")


class OwedMoves:
    def __init__(
        self,
        hub: Hub,
        chooser: Chooser,
        turn_clocks: TurnClocks,
        work: Work,
        clock: Clock,
        draws: Draws,
    ) -> None:
        self._hub, self._chooser, self._turn_clocks = hub, chooser, turn_clocks
        self._work, self._clock, self._draws = work, clock, draws
        self._serving: set[str] = set()
        self._alarms: dict[str, Alarm] = {}
        self.postponed: set[str] = set()  # tables whose deadline a downtime has made later
        self._stopped = False
        hub.listeners.append(lambda change: self.attend(change.room))

    def attend(self, room: Room, pause: float = 0) -> None:
        """Serve a table's next duty now, or set an alarm for it."""
        id, duty = room.table.id, room.table.duty
        self.forget(id)
        if room.table.status == "over":
            self.leave(id)
        if duty is None or id in self._serving or self._stopped:
            return
        courtesy = COURTESY_SECONDS if self._hub.store.is_shared and not room.ours else 0
        if (due := self._due(room.table, duty)) > duty.at:
            self.postponed.add(id)
        wait = max(pause, due + courtesy - self._clock.now())
        if wait > 0:
            self._alarms[id] = self._clock.call_later(wait, partial(self.attend, room))
        else:
            self._serving.add(id)
            self._work.start("A bot's move", self._serve(room.table, duty, room.address))

    def forget(self, id: str) -> None:
        self.postponed.discard(id)
        if alarm := self._alarms.pop(id, None):
            alarm.cancel()

    def leave(self, id: str) -> None:
        """Stop serving a table that is over, or has left memory."""
        self.forget(id)
        for bot in self._chooser.own_bots.values():
            bot.leave(id)

    def stop(self) -> None:
        self._stopped = True

    def _due(self, table: Table, duty: Duty) -> float:
        return (duty.by == "clock" and self._turn_clocks.deadline(table)) or duty.at

    async def _serve(self, table: Table, duty: Duty, address: str) -> None:
        pause, turn = 0, table.turns[duty.seat]
        try:
            if duty.by == "clock":
                await self._turn_clocks.beat()  # this process may just have woken up
            if self._due(table, duty) <= self._clock.now():
                choice = await self._chooser.choose(table, duty, address)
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
