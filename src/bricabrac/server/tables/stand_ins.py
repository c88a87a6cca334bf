"""Where a bot has played in a person's place."""

from collections.abc import Mapping
from typing import NamedTuple


class StandIns(NamedTuple):
    called_by: Mapping[int, int] = {}  # for each seat that a bot has now, the seat that asked
    played: frozenset[int] = frozenset()  # the seats at which a bot has moved
    invited: frozenset[int] = frozenset()  # the `played` seats whose owner had asked for the bot

    def after_change(self, seat: int, by: int, on: bool) -> "StandIns":
        others = {other: asker for other, asker in self.called_by.items() if other != seat}
        return self._replace(called_by=others | {seat: by} if on else others)

    def after_move(self, seat: int) -> "StandIns":
        asked = {seat} if self.called_by.get(seat) == seat else set()
        return self._replace(played=self.played | {seat}, invited=self.invited | asked)
