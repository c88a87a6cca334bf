"""Taking turns for a few places, so that no caller can crowd out another."""

import asyncio
from collections import deque
from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")
# Whom a job is for, from the widest group to the narrowest: an address, a table, a seat.
Share = tuple[Hashable, ...]


class FairQueue(Generic[T]):
    """Groups take turns, and within a group its subgroups do."""

    def __init__(self) -> None:
        self._items: deque[T] = deque()
        self._groups: dict[Hashable, FairQueue[T]] = {}

    def __bool__(self) -> bool:
        return bool(self._items or self._groups)

    def put(self, share: Share, item: T) -> None:
        if share:
            self._groups.setdefault(share[0], FairQueue()).put(share[1:], item)
        else:
            self._items.append(item)

    def take(self) -> T:
        if self._items:
            return self._items.popleft()
        group = self._groups.pop(key := next(iter(self._groups)))
        item = group.take()
        if group:
            self._groups[key] = group
        return item


class Places:
    """A semaphore whose waiters stand in a `FairQueue`."""

    def __init__(self, count: int) -> None:
        self._free = count
        self._waiting: FairQueue[asyncio.Future[None]] = FairQueue()

    async def take(self, share: Share) -> None:
        if self._free:
            self._free -= 1
            return
        self._waiting.put(share, turn := asyncio.get_running_loop().create_future())
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():  # the place was given just before the task was cancelled
                self.give_back()
            raise

    def give_back(self) -> None:
        while self._waiting:
            if not (turn := self._waiting.take()).cancelled():
                turn.set_result(None)
                return
        self._free += 1
