"""A table's summary: the rows that are stored beside its entries, so that SQL can query it."""

from collections.abc import Sequence
from functools import lru_cache

from bricabrac.server.storage import climbs
from bricabrac.server.storage.writes import DealRow, SeatRow, Statement, Summary, TableRow, Write
from bricabrac.server.tables.entries import Entry
from bricabrac.server.tables.notifications import notifications_of
from bricabrac.server.tables.ranking import places_at, why_unearned, why_unrated, winners_at
from bricabrac.server.tables.table import Table


@lru_cache(256)  # the next change of a table needs its last summary again
def summary_of(table: Table) -> Summary:
    match, status, duty = table.match, table.status, table.duty
    row = TableRow(
        game=table.book.name,
        status=status,
        opened=table.opened,
        started=table.started or None,
        ended=table.since if status == "over" else None,
        changed=table.changed,
        due=duty.at if duty else None,
        edition=None if table.edition.has_house_rules else table.edition.name,
        saved=table.saved,
        round=match.state["round"].item() if match else None,
        clock=table.settings.clock,
        club=table.club,
        code=table.code,
        deal=table.deal.id if table.deal else None,
        unrated=why_unrated(table),
    )
    blank = [None] * len(table.seats)
    scores, places = match.scores if match else blank, places_at(table) or blank
    to_move = match.to_move if match and status == "playing" else ()
    seats = [
        SeatRow(
            name=table.names[i],
            bot=seat.bot,
            digest=seat.digest,
            score=scores[i],
            to_move=i in to_move,
            waited_for=i in to_move and table.waits_for(i),
            awaited=i in table.awaited,
            stand_in=seat.stand_in,
            abandoned=i in table.abandoned,
            place=places[i],
            unearned=why_unearned(table, i),
            ended=table.abandoned.get(i, row.ended),
        )
        for i, seat in enumerate(table.seats)
    ]
    senders = {id: sent.seat for id, sent in table.challenges.items()}
    deals = [DealRow(term.id, term.until, senders.get(term.id)) for term in table.hides]
    return Summary(row, seats, deals)


def write_of(
    entries: Sequence[Entry], before: Table | None, after: Table, also: Sequence[Statement] = ()
) -> Write:
    texts = [entry.model_dump_json() for entry in entries]
    position, was = (before.position, summary_of(before)) if before else (0, None)
    also = [*also, *notifications_of(before, after)]
    if after.rung and after.people[0] in winners_at(after):
        also.append(climbs.win(after.id))
    return Write(after.id, position, texts, summary_of(after), was, also)
