"""The tables in memory. A change is stored first, and only then shown to anyone."""

import asyncio
import json
import logging
import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from bricabrac.errors import BricabracError
from bricabrac.server.refusal import Refusal
from bricabrac.server.storage.store import Conflict, Store, Write
from bricabrac.server.tables.table import Entry, Table

BACKLOG = 256  # changes that a socket may fall behind before it is dropped
MAX_ASIDES = 5000
_TALK = ("chat", "arrange")
_RACES = 50
log = logging.getLogger("bricabrac")


@dataclass(eq=False)
class Watcher:
    """A socket's place in a room."""

    token: str | None
    backlog: asyncio.Queue[Table] = field(default_factory=lambda: asyncio.Queue(BACKLOG))
    dropped: asyncio.Event = field(default_factory=asyncio.Event)

    def show(self, table: Table) -> None:
        try:
            self.backlog.put_nowait(table)
        except asyncio.QueueFull:
            self.dropped.set()


@dataclass(eq=False)
class Room:
    table: Table
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    watchers: set[Watcher] = field(default_factory=set)
    used: float = field(default_factory=time.time)
    ours: bool = False  # this process wrote the last entry

    def show(self) -> None:
        for watcher in self.watchers:
            watcher.show(self.table)


class Hub:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.rooms: dict[str, Room] = {}
        self.damaged: set[str] = set()
        self.on_change: Callable[[Room], None] = lambda room: None

    async def room(self, id: str, fresh: bool = False) -> Room:
        """A table's room. With `fresh`, it has all that other processes have written."""
        room = self.rooms.get(id)
        if room is None:
            rows = await self.store.read(id, 0) if re.fullmatch("[a-z2-7]{24}", id) else ()
            if not rows:
                raise Refusal(404, "no_table")
            table = (await asyncio.to_thread(self._replay, id, None, rows))[-1]
            room = self.rooms.setdefault(id, Room(table))
            self.on_change(room)
        room.used = time.time()
        # A write that is under way here would find out for itself, and may wait for a lock.
        if fresh and (self.store.is_shared or not room.lock.locked()):
            async with room.lock:
                try:
                    await self._catch_up(room)
                except Refusal:
                    if self.store.is_shared:  # else the table in memory is very likely the latest
                        raise
        return room

    async def open(self, id: str, entries: Sequence[Entry]) -> Table:
        write, (*_, table) = await asyncio.to_thread(draft, id, None, entries)
        await self.store.append(write)
        room = self.rooms.setdefault(id, Room(table, ours=True))
        self.on_change(room)
        log.info("Table %s opened: %s for %d", id[:6], table.book.title, len(table.seats))
        return table

    async def change(
        self, id: str, decide: Callable[[Table], Sequence[Entry]], *along: Write
    ) -> Table:
        """Store the entries that `decide` gives for the table as it truly is."""
        room = await self.room(id)
        async with room.lock:
            for _ in range(_RACES):
                try:
                    entries = decide(room.table)
                except (Refusal, BricabracError):
                    if await self._catch_up(room):
                        continue
                    raise
                if not entries:
                    if self.store.is_shared and await self._catch_up(room):
                        continue
                    return room.table
                if entries[0]["kind"] in _TALK and room.table.asides >= MAX_ASIDES:
                    raise Refusal(429, "too_much_talk", n=MAX_ASIDES)
                write, tables = draft(id, room.table, entries)
                try:
                    await self.store.append(write, *along)
                except Conflict:
                    await self._catch_up(room)
                    continue
                if tables[-1].status != room.table.status:
                    log.info("Table %s is %s", id[:6], tables[-1].status)
                self._publish(room, tables, ours=True)
                return room.table
        raise Refusal(503, "busy")

    def sweep(self, idle_seconds: float) -> list[str]:
        """Let idle tables leave memory."""
        idle = [
            id
            for id, room in self.rooms.items()
            if not room.watchers
            and not room.lock.locked()
            and room.used < time.time() - idle_seconds
        ]
        for id in idle:
            del self.rooms[id]
        return idle

    async def _catch_up(self, room: Room) -> bool:
        rows = await self.store.read(room.table.id, room.table.position)
        if rows:
            self._publish(room, self._replay(room.table.id, room.table, rows), ours=False)
        return bool(rows)

    def _publish(self, room: Room, tables: Sequence[Table], ours: bool) -> None:
        for room.table in tables:
            room.show()
        room.ours = ours
        self.on_change(room)

    def _replay(self, id: str, table: Table | None, rows: Sequence[tuple[int, str]]) -> list[Table]:
        """The table after each row, or if it is being loaded, after the last."""
        tables: list[Table] = []
        loading = table is None
        try:
            for position, text in rows:
                entry = json.loads(text)
                table = table or Table.opened(id, entry)
                if position != table.position:
                    raise ValueError(f"entry {table.position} is missing")
                table = table.after(entry)
                tables[0 if loading else len(tables) :] = [table]
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            if id not in self.damaged:
                log.error("Table %s is damaged at entry %d: %r", id[:6], position, error)
            self.damaged.add(id)
            raise Refusal(500, "damaged") from None
        self.damaged.discard(id)
        return tables


def draft(id: str, table: Table | None, entries: Sequence[Entry]) -> tuple[Write, list[Table]]:
    """What to store for new entries, and the table after each of them."""
    stamped = [entry | {"at": time.time()} for entry in entries]
    table = table or Table.opened(id, stamped[0])
    _, *tables = accumulate(stamped, Table.after, initial=table)
    due, was_due = (duty.at if (duty := t.duty) else None for t in (tables[-1], table))
    return Write(id, table.position, stamped, due, was_due), tables
