"""What the database keeps of a table beside its entries, so that it can be asked."""

from collections.abc import Sequence
from functools import lru_cache

from bricabrac.server.storage.writes import SeatRow, Summary, TableRow, Write
from bricabrac.server.tables.entries import Entry
from bricabrac.server.tables.table import Table


@lru_cache(256)  # each is needed again for the next change
def summary_of(table: Table) -> Summary:
    match, status, duty = table.match, table.status, table.duty
    scores = match.scores if match else [None] * len(table.seats)
    to_move = match.to_move if match and status == "playing" else ()
    row = TableRow(
        game=table.book.name,
        status=status,
        opened=table.opened,
        started=table.started or None,
        ended=table.since if status == "over" else None,
        changed=table.changed,
        due=duty.at if duty else None,
    )
    return Summary(row, [SeatRow(score, seat in to_move) for seat, score in enumerate(scores)])


def write_of(entries: Sequence[Entry], before: Table | None, after: Table) -> Write:
    texts = [entry.model_dump_json() for entry in entries]
    position, was = (before.position, summary_of(before)) if before else (0, None)
    return Write(after.id, position, texts, summary_of(after), was)
