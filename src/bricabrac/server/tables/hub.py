"""The tables in memory. A change is stored first, and only then shown to anyone."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple, NoReturn

from bricabrac.errors import BricabracError
from bricabrac.server.clock import Clock
from bricabrac.server.keys import Digest, is_id
from bricabrac.server.once import Once
from bricabrac.server.refusal import Refusal
from bricabrac.server.storage.store import Store
from bricabrac.server.storage.writes import Conflict, Statement, Write
from bricabrac.server.tables.entries import Arrange, Chat, Entry, Release, StandIn, TakeBack
from bricabrac.server.tables.loading import DAMAGE, Slices, blank_for, entries_in, report_damage
from bricabrac.server.tables.summary import write_of
from bricabrac.server.tables.table import Table
from bricabrac.server.work import Work

BACKLOG = 256  # changes that a socket may fall behind before it is dropped
MAX_ASIDES = 5000
_RACES = 50
log = logging.getLogger("bricabrac")


@dataclass(eq=False)
class Watcher:
    """A socket's place in a room."""

    digest: Digest | None
    players: tuple[str, ...] = ()  # the players whose rights let this socket watch
    in_doubt: bool = False  # whether to check those rights before sending more
    dropped: asyncio.Event = field(default_factory=asyncio.Event)
    _backlog: deque[Table] = field(default_factory=deque)
    _woken: asyncio.Future[None] | None = None

    def show(self, table: Table) -> None:
        if len(self._backlog) >= BACKLOG:
            self.dropped.set()
            return
        self._backlog.append(table)
        if self._woken and not self._woken.done():
            self._woken.set_result(None)

    async def next(self) -> Table:
        if not self._backlog:
            self._woken = asyncio.get_running_loop().create_future()
            await self._woken
        return self._backlog.popleft()


@dataclass(eq=False)
class Room:
    table: Table
    used: float
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    watchers: set[Watcher] = field(default_factory=set)
    ours: bool = False  # whether this process wrote the last entry
    # The IP address of the last player to call. The bots' searches come out of its share.
    address: str = ""
    _soon: asyncio.TimerHandle | None = None

    def show(self) -> None:
        if self._soon:
            self._soon.cancel()
            self._soon = None
        for watcher in self.watchers:
            watcher.show(self.table)

    def show_soon(self) -> None:
        """Tell the sockets in half a second, unless a move does so first. For small changes."""
        if self.watchers and not self._soon:
            self._soon = asyncio.get_running_loop().call_later(0.5, self.show)


class Change(NamedTuple):
    room: Room
    before: Table | None  # None for a table that has just been opened or loaded


class Hub:
    def __init__(self, store: Store, work: Work, clock: Clock) -> None:
        self.store, self._clock = store, clock
        self.rooms: dict[str, Room] = {}
        self.damaged: set[str] = set()
        self.listeners: list[Callable[[Change], None]] = [_log_status]
        self._loading: Once[Room] = Once(work, "Loading a table")
        self._slices = Slices()

    async def room(self, id: str, fresh: bool = False) -> Room:
        """A table's room. With `fresh`, it first reads what other processes have written."""
        room = self.rooms.get(id)
        if room is None:
            # A load that began before this call may have missed what was written since.
            fresh &= id in self._loading.running
            room = await self._loading.get(id, lambda: self._load(id))
        room.used = self._clock.now()
        # With SQLite, do not wait behind a write that is under way here. That write would notice
        # any new entries itself, and it may be waiting for the database's lock.
        if fresh and (self.store.is_shared or not room.lock.locked()):
            async with room.lock:
                try:
                    await self._catch_up(room)
                except Refusal:
                    if self.store.is_shared:  # else the table in memory is very likely the latest
                        raise
        return room

    async def hear(self, id: str, position: int) -> None:
        """Catch up with another process, which has written a table's entries up to `position`."""
        room = self.rooms.get(id)
        if room.table.position < position if room else id in self._loading.running:
            await self.room(id, fresh=True)

    async def build(
        self, id: str, entries: Sequence[Entry], also: Sequence[Statement] = ()
    ) -> tuple[Write, Table]:
        """A new table that is not stored yet, and what to store for it."""
        entries = self._dated(entries)
        table = Table.blank(id, entries[0])
        await self._slices.run(table.adding(entries))
        return write_of(entries, None, table, also), table

    async def open(self, write: Write, table: Table, address: str) -> Table:
        await self.store.append(write)
        room = Room(table, self._clock.now(), ours=True, address=address)
        self._announce(self.rooms.setdefault(table.id, room))
        log.info("Table %s opened: %s, %d seats", table.id[:6], table.book.title, len(table.seats))
        return table

    async def change(
        self,
        id: str,
        decide: Callable[[Table], Sequence[Entry]],
        *along: Write,
        also: Sequence[Statement] = (),
    ) -> Table:
        """Store the entries that `decide` returns for the table, and return the table after them.

        If another process has written first, `decide` is called again with the newer table.
        """
        room = await self.room(id)
        async with room.lock:
            for _ in range(_RACES):
                try:
                    entries = self._dated(decide(room.table))
                except (Refusal, BricabracError):
                    if await self._catch_up(room):
                        continue
                    raise
                if not entries:
                    if self.store.is_shared and await self._catch_up(room):
                        continue
                    return room.table
                if room.table.asides >= MAX_ASIDES and _is_capped(entries[0]):
                    raise Refusal(429, "too_much_talk", n=MAX_ASIDES)
                _, *tables = accumulate(entries, Table.after, initial=room.table)
                try:
                    await self.store.append(write_of(entries, room.table, tables[-1], also), *along)
                except Conflict:
                    await self._catch_up(room)
                    continue
                self._publish(room, tables, ours=True)
                return room.table
        raise Refusal(503, "busy")

    def show(self, ids: Iterable[str]) -> None:
        """Tell these tables' sockets of a change that has no entry, such as who is there."""
        for id in ids:
            if room := self.rooms.get(id):
                room.show()

    def revoke(self, subjects: Collection[str]) -> None:
        """`subjects` are ids. Drop the tables among them, and recheck the players' sockets."""
        for id, room in list(self.rooms.items()):
            if id in subjects:
                del self.rooms[id]
            for watcher in room.watchers:
                if id in subjects:
                    watcher.dropped.set()
                elif any(player in subjects for player in watcher.players):
                    watcher.in_doubt = True
                    watcher.show(room.table)

    def sweep(self, idle_seconds: float) -> list[str]:
        """Let idle tables leave memory."""
        idle = [
            id
            for id, room in self.rooms.items()
            if not room.watchers
            and not room.lock.locked()
            and room.used < self._clock.now() - idle_seconds
        ]
        for id in idle:
            del self.rooms[id]
        return idle

    def _dated(self, entries: Sequence[Entry]) -> list[Entry]:
        now = self._clock.now()
        return [entry.model_copy(update={"at": now}) for entry in entries]

    async def _load(self, id: str) -> Room:
        rows = await self.store.read(id, 0) if is_id(id) else ()
        if not rows:
            raise Refusal(404, "no_table")
        try:
            table = blank_for(id, rows)
            await self._slices.run(table.adding(entries_in(rows)))
        except (Refusal, *DAMAGE) as error:
            self._give_up(id, error)
        self.damaged.discard(id)
        self._announce(room := self.rooms.setdefault(id, Room(table, self._clock.now())))
        return room

    async def _catch_up(self, room: Room) -> bool:
        table = room.table
        if rows := await self.store.read(table.id, table.position):
            try:
                entries = entries_in(rows, table.position)
                _, *tables = accumulate(entries, Table.after, initial=table)
            except DAMAGE as error:
                self._give_up(table.id, error)
            self._publish(room, tables, ours=False)
        return bool(rows)

    def _give_up(self, id: str, error: Exception) -> NoReturn:
        if id not in self.damaged:
            report_damage(id, error)
        self.damaged.add(id)
        raise error if isinstance(error, Refusal) else Refusal(500, "damaged") from None

    def _publish(self, room: Room, tables: Sequence[Table], ours: bool) -> None:
        before, room.ours = room.table, ours
        for room.table in tables:
            room.show()
        self._announce(room, before)

    def _announce(self, room: Room, before: Table | None = None) -> None:
        for listener in self.listeners:
            try:
                listener(Change(room, before))
            except Exception:  # the change is stored, so the caller and other listeners go on
                log.exception("A listener failed at table %s", room.table.id[:6])


def _is_capped(entry: Entry) -> bool:
    """Whether an entry is refused once the table has `MAX_ASIDES` asides.

    Taking a seat back is never refused. It needs a handover first, so it is limited anyway.
    """
    is_handover = isinstance(entry, StandIn) and entry.on
    return is_handover or isinstance(entry, Chat | Arrange | Release | TakeBack)


def _log_status(change: Change) -> None:
    table = change.room.table
    if change.room.ours and change.before and change.before.status != table.status:
        log.info("Table %s is %s", table.id[:6], table.status)
