"""The turns that a lone player can take back."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from bricabrac.server.tables.table import Table


class TurnStarts(NamedTuple):
    """Where people began to move by their own choice. A whole line-up counts as one turn."""

    lines: tuple[int, ...] = ()  # the length of the log before each turn
    is_open: bool = False  # the last of these turns has not ended yet

    def after_move(self, line: int, is_chosen: bool, goes_on: bool) -> "TurnStarts":
        lines = (*self.lines, line) if is_chosen and not self.is_open else self.lines
        return TurnStarts(lines, is_chosen and goes_on)

    def before(self, line: int) -> "TurnStarts":
        return TurnStarts(tuple(start for start in self.lines if start < line))


def is_offered(table: "Table") -> bool:
    is_first_try = table.deal and not table.deal.again
    return len(table.people) == 1 and not table.script and not is_first_try


def can_take_back(table: "Table") -> bool:
    return table.status == "playing" and bool(table.turn_starts.lines) and is_offered(table)
