"""When a table calls somebody. The outbox gets it in the transaction of the change itself."""

from collections.abc import Iterator

from bricabrac.server.storage import outbox
from bricabrac.server.storage.writes import Statement
from bricabrac.server.tables.table import Table

WARNING_SHARE = 0.2  # of the clock is left when a player is warned


def called_turn(table: Table | None, seat: int) -> int | None:
    """How many moves the seat has made, if it is called to make the next."""
    if table is None or seat in table.awaited or not table.waits_for(seat):
        return None
    return table.turns[seat]


def warning_at(table: Table, deadline: float) -> float:
    return deadline - WARNING_SHARE * (table.settings.clock or 0)


def notifications_of(before: Table | None, after: Table) -> Iterator[Statement]:
    """Bots never keep a player waiting, so a game against them alone calls nobody."""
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
