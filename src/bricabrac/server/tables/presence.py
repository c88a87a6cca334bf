"""Who is at their table. This is never stored: after a restart everyone gets a new grace period."""

import secrets
import time
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import TypedDict

Guest = tuple[str, str]  # a table, and the start of a token's digest
REPORT_SECONDS = 5  # how often a process repeats to the others who is with it
TRUST_SECONDS = 3 * REPORT_SECONDS
_GUESTS_A_NOTICE = 100  # PostgreSQL carries 8000 bytes


class Report(TypedDict):
    """What a process tells the others: guests, and whether each has a socket there."""

    process: str
    guests: list[tuple[str, str, bool]]


def guest(table: str, token: str) -> Guest:
    return table, token[:16]


class Presence:
    def __init__(self, memory: float) -> None:
        self._name, self._memory = secrets.token_hex(8), memory
        self._born = self._repeated = time.time()
        self._sockets: Counter[Guest] = Counter()
        self._elsewhere: dict[Guest, dict[str, float]] = {}  # by process, when it last said so
        self._seen: dict[Guest, float] = {}
        self._untold: set[Guest] = set()
        self.changes = 0  # while this stays, so does every answer of `away_since`

    def count(self, who: Guest, sockets: int = 0) -> None:
        """Note a request, or a socket that opened or closed."""
        self.changes += 1
        self._seen[who] = time.time()
        self._untold.add(who)
        self._sockets[who] += sockets
        if not self._sockets[who]:
            del self._sockets[who]

    def away_since(self, who: Guest) -> float | None:
        if who in self._sockets or self._elsewhere.get(who):
            return None
        return self._seen.get(who, self._born)

    def reports(self) -> Iterator[Report]:
        if time.time() > self._repeated + REPORT_SECONDS:
            self._repeated = time.time()
            self._untold.update(self._sockets)
        untold = iter([(*who, who in self._sockets) for who in self._untold])
        self._untold.clear()
        while guests := list(islice(untold, _GUESTS_A_NOTICE)):
            yield {"process": self._name, "guests": guests}

    def hear(self, news: Report) -> set[str]:
        """Take in another process's report. Gives the tables where someone came or went."""
        changed, self.changes = set(), self.changes + 1
        for table, token, here in news["guests"] if news["process"] != self._name else ():
            who = table, token
            was_here = self.away_since(who) is None
            self._seen[who] = time.time()
            if here:
                self._elsewhere.setdefault(who, {})[news["process"]] = time.time()
            else:
                self._elsewhere.get(who, {}).pop(news["process"], None)
            if was_here != (self.away_since(who) is None):
                changed.add(table)
        return changed

    def forget(self) -> set[str]:
        """Drop what is old. Gives the tables whose guests were with a process that fell silent."""
        now, changed = time.time(), set()
        self.changes += 1
        self._seen = {who: at for who, at in self._seen.items() if at > now - self._memory}
        for who, processes in list(self._elsewhere.items()):
            if max(processes.values(), default=0) < now - TRUST_SECONDS:
                del self._elsewhere[who]
                changed.add(who[0])
        return changed
