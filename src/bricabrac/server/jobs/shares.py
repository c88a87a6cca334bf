"""How much work one caller may ask for."""

from collections import Counter
from collections.abc import Callable, Coroutine
from typing import NamedTuple, TypeVar

from bricabrac.server.guard import Rate
from bricabrac.server.pool import Share
from bricabrac.server.refusal import Refusal

T = TypeVar("T")
MOST_FOR_AN_ADDRESS = 200  # hints, reviews, replays, uploads and QR codes under way


class Asker(NamedTuple):
    address: str
    table: str = ""
    token: str | None = None  # the digest of one that holds a seat there

    def share(self, kind: str) -> Share:
        return self.address, kind, self.table, self.token


class Allowances:
    def __init__(self, a_minute: int) -> None:
        self._rate = Rate(a_minute, 60)
        self._under_way: Counter[str] = Counter()

    def admit(
        self, asker: Asker, work: Callable[[], Coroutine[object, None, T]], counted: bool = True
    ) -> Coroutine[object, None, T]:
        """Refuse new work at once, or give it to be awaited.

        Many people may share an address, so one who has a seat has an allowance of their own.
        """
        if self._under_way[asker.address] >= MOST_FOR_AN_ADDRESS:
            raise Refusal(429, "too_fast")
        if counted:
            self._rate.spend((asker.table, asker.token) if asker.token else asker.address)
        self._under_way[asker.address] += 1
        return self._hold(asker.address, work)

    async def _hold(self, address: str, work: Callable[[], Coroutine[object, None, T]]) -> T:
        try:
            return await work()
        finally:
            self._under_way -= Counter([address])
