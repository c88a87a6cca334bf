"""Who is at their table. This is never stored: after a restart everyone gets a new grace period."""

import secrets
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Literal, TypedDict

from bricabrac.server.clock import Clock
from bricabrac.server.tables.table import Table

Guest = tuple[str, str]  # a table, and the start of a token's digest
Way = Literal["socket", "request", "gone"]
REPORT_SECONDS = 5  # how often a process tells the others again who is connected to it
TRUST_SECONDS = 3 * REPORT_SECONDS
_GUESTS_A_REPORT = 100  # a PostgreSQL notification holds 8000 bytes at most


class Report(TypedDict):
    """What a process tells the others: its guests, and how each of them is connected."""

    process: str
    guests: list[tuple[str, str, Way]]


def guest(table: str, digest: str) -> Guest:
    return table, digest[:16]


class Presence:
    """A guest is present while they have a socket, or for the grace period after a request."""

    def __init__(self, clock: Clock, grace: float, slow_grace: float = 0) -> None:
        self._name, self._clock = secrets.token_hex(8), clock
        self._grace, self._slow_grace = grace, slow_grace
        self._born = self._repeated = self._clock.now()
        self._sockets: Counter[Guest] = Counter()
        self._calling: set[Guest] = set()  # guests with no socket, but with a recent request
        # The guests with a socket at other processes, and when each process last reported it.
        self._elsewhere: dict[Guest, dict[str, float]] = {}
        self._seen: dict[Guest, float] = {}
        self._untold: set[Guest] = set()
        self.changes = 0  # `away_since` gives the same answers until this count changes

    def count_socket(self, who: Guest, sockets: int) -> None:
        """Note that a socket has opened (`sockets` is 1) or closed (-1)."""
        self._see(who)
        self._calling.discard(who)
        self._sockets[who] += sockets
        if not self._sockets[who]:
            del self._sockets[who]

    def count_request(self, who: Guest) -> bool:
        """Note a request. Returns whether the guest was away until now."""
        was_away = self.away_since(who) is not None
        self._see(who)
        if who not in self._sockets and not self._elsewhere.get(who):
            self._calling.add(who)
        return was_away

    def _see(self, who: Guest) -> None:
        self.changes += 1
        self._seen[who] = self._clock.now()
        self._untold.add(who)

    def away_since(self, who: Guest) -> float | None:
        if who in self._sockets or who in self._calling or self._elsewhere.get(who):
            return None
        return self._seen.get(who, self._born)

    def seat_away_since(self, table: Table, seat: int) -> float | None:
        digest = table.seats[seat].digest
        since = self.away_since(guest(table.id, digest)) if digest else None
        if since and table.is_slow and table.match:  # presence is forgotten within minutes
            return table.silent_since(seat)
        return since and max(since, table.started)

    def grace_at(self, table: Table) -> float:
        """For how long a player must be away before others may give their seat to a bot."""
        slow = (self._slow_grace, table.settings.clock or 0) if table.is_slow else ()
        return max([self._grace, *slow])

    def has_left(self, table: Table, seat: int) -> bool:
        """Whether that seat's owner has been away for longer than the grace period."""
        since = self.seat_away_since(table, seat)
        return since is not None and since <= self._clock.now() - self.grace_at(table)

    def reports(self) -> Iterator[Report]:
        if self._clock.now() > self._repeated + REPORT_SECONDS:
            self._repeated = self._clock.now()
            self._untold.update(self._sockets)
        untold = iter([(*who, self._way_of(who)) for who in self._untold])
        self._untold.clear()
        while guests := list(islice(untold, _GUESTS_A_REPORT)):
            yield {"process": self._name, "guests": guests}

    def _way_of(self, who: Guest) -> Way:
        return "socket" if who in self._sockets else "request" if who in self._calling else "gone"

    def hear(self, news: Report) -> set[str]:
        """Take in another process's report. Returns the tables where someone came or went."""
        changed, self.changes = set(), self.changes + 1
        for table, digest, way in news["guests"] if news["process"] != self._name else ():
            who = table, digest
            was_here = self.away_since(who) is None
            self._seen[who] = self._clock.now()
            (self._calling.add if way == "request" else self._calling.discard)(who)
            if way == "socket":
                self._elsewhere.setdefault(who, {})[news["process"]] = self._clock.now()
            else:
                self._elsewhere.get(who, {}).pop(news["process"], None)
            if was_here != (self.away_since(who) is None):
                changed.add(table)
        return changed

    def forget(self) -> set[str]:
        """Drop old facts. Returns the tables where a guest, or a guest's process, fell silent."""
        now = self._clock.now()
        silent = {who for who in self._calling if self._seen[who] <= now - self._grace}
        changed, self.changes = {table for table, _ in silent}, self.changes + 1
        self._calling -= silent
        self._seen = {who: at for who, at in self._seen.items() if at > now - self._grace - 60}
        for who, processes in list(self._elsewhere.items()):
            if max(processes.values(), default=0) < now - TRUST_SECONDS:
                del self._elsewhere[who]
                changed.add(who[0])
        return changed
