"""The notifications that a change of a table causes. They are stored in the same transaction."""

from collections.abc import Iterator

from bricabrac.server.storage import outbox
from bricabrac.server.storage.writes import Statement
from bricabrac.server.tables.table import Table

WARNING_SHARE = 0.2  # a player is warned when this share of the turn clock is left


def called_turn(table: Table | None, seat: int) -> int | None:
    """The seat's `turn`, if its owner should be told to move. Otherwise None."""
    if table is None or seat in table.awaited or not table.waits_for(seat):
        return None
    return table.turns[seat]


def warning_at(table: Table, deadline: float) -> float:
    return deadline - WARNING_SHARE * (table.settings.clock or 0)


def notifications_of(before: Table | None, after: Table) -> Iterator[Statement]:
    """The outbox's new rows. A game against bots alone has none, since bots move at once."""
    if before is None:
        for seat in after.awaited:
            yield outbox.for_seat(after.id, "rematch", after.seats[seat].digest, None, after.opened)
        if after.club and any(seat.is_free for seat in after.seats):
            yield outbox.for_club(after.id, after.club, after.opened)
    for seat in after.match.to_move if after.match and len(after.people) > 1 else ():
        if (turn := called_turn(after, seat)) is None:
            continue
        digest, is_new = after.seats[seat].digest, turn != called_turn(before, seat)
        if is_new:
            yield outbox.for_seat(after.id, "turn", digest, turn, after.changed)
        if after.deadline and (is_new or (before and before.deadline != after.deadline)):
            yield outbox.for_seat(
                after.id, "clock", digest, turn, warning_at(after, after.deadline)
            )
