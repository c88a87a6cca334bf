"""Clocks to pass to a server."""

import asyncio
import datetime as dt
import threading
import time
from contextlib import suppress

from bricabrac.server.clock import Clock

TICK = 1e-6


class FakeClock(Clock):
    """A clock that stands still until a test moves it. Each reading adds a tick, to order events.

    It starts at noon, so that no day ends by chance. It is yesterday's noon, because commands use
    the real clock, and what they write must not lie in the server's past.
    """

    def __init__(self, start=None):
        noon = dt.datetime.combine(dt.date.today() - dt.timedelta(1), dt.time(12))
        self._now, self._alarms, self._lock = start or noon.timestamp(), set(), threading.Lock()

    def __reduce__(self):
        """Another process gets a clock of its own, which stands at the same time."""
        return FakeClock, (self._now,)

    def now(self):
        with self._lock:
            self._now += TICK
            return self._now

    monotonic = now

    def call_later(self, seconds, call):
        alarm = _Alarm(self.now() + seconds, call, self._alarms)
        with self._lock:
            self._alarms.add(alarm)
        return alarm

    async def pause(self, seconds):
        await asyncio.sleep(seconds / 5)

    def advance(self, **span):
        """Jump ahead at once, as if the machine had slept. `Server.wait` goes in steps."""
        with self._lock:
            self._now += dt.timedelta(**span).total_seconds()
            due = [alarm for alarm in self._alarms.copy() if alarm.at <= self._now]
        for alarm in sorted(due, key=lambda alarm: alarm.at):
            with suppress(RuntimeError):  # its server has stopped
                alarm.loop.call_soon_threadsafe(alarm.ring)


class _Alarm:
    def __init__(self, at, call, pending):
        self.at, self.loop = at, asyncio.get_running_loop()
        self._call, self._pending = call, pending

    def ring(self):
        if self in self._pending:
            self.cancel()
            self._call()

    def cancel(self):
        self._pending.discard(self)


class HastyClock(Clock):
    """A clock that runs ten times as fast. Its copies in other processes show the same time."""

    PACE = 10

    def __init__(self):
        self._start = time.time()

    def now(self):
        return self._start + self.PACE * (time.time() - self._start)

    def call_later(self, seconds, call):
        return super().call_later(seconds / self.PACE, call)
