"""How much one caller may ask for."""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv6Network

from bricabrac.server.clock import Clock
from bricabrac.server.config import Config
from bricabrac.server.refusal import Refusal


class Rate:
    """A bucket for each caller that holds `count` requests, and refills in `seconds`."""

    def __init__(self, count: int, seconds: float, clock: Clock, why: str = "too_fast") -> None:
        self._why = why
        self._cost, self._seconds, self._clock = seconds / count, seconds, clock
        self._full_at: dict[Hashable, float] = {}
        self._swept = clock.monotonic()

    def spend(self, caller: Hashable) -> None:
        now = self._clock.monotonic()
        if now > self._swept + self._seconds:
            self._swept, self._full_at = now, {c: t for c, t in self._full_at.items() if t > now}
        full_at = max(now, self._full_at.get(caller, now)) + self._cost
        if full_at > now + self._seconds + 1e-6:
            raise Refusal(429, self._why)
        self._full_at[caller] = full_at

    def refund(self, caller: Hashable) -> None:
        if caller in self._full_at:
            self._full_at[caller] -= self._cost


def network_of(address: str) -> str:
    """With IPv6, one home has a whole network of addresses."""
    with suppress(ValueError):
        return str(IPv6Network(f"{address}/64", strict=False))
    return address


class Limits:
    def __init__(self, config: Config, clock: Clock) -> None:
        self._config = config
        self.requests = Rate(config.requests_per_minute, 60, clock)
        self.openings = Rate(config.tables_per_hour, 3600, clock)
        self.messages = Rate(config.messages_per_minute, 60, clock)
        self.address_messages = Rate(config.address_messages_per_minute, 60, clock)
        self.searches = Rate(config.searches_per_minute, 60, clock)
        self.trials = Rate(config.trials_per_minute, 60, clock)
        self.wrong_codes = Rate(config.wrong_codes_per_hour, 3600, clock, "too_many_codes")
        self.sockets: Counter[str] = Counter()  # by address

    @contextmanager
    def socket_of(self, address: str) -> Iterator[bool]:
        """Count a socket while it is open. Yields whether the socket is within the limits."""
        self.sockets[address] += 1
        try:
            yield (
                self.sockets[address] <= self._config.sockets_per_address
                and self.sockets.total() <= self._config.max_sockets
            )
        finally:
            self.sockets[address] -= 1
            if not self.sockets[address]:
                del self.sockets[address]
