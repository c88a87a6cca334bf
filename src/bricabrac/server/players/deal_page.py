"""What a player sees of a deal: its terms, and once they cannot gain from it, the results."""

from typing import Annotated

import sqlalchemy as sa
from pydantic import Field
from typing_extensions import TypedDict

from bricabrac.server.players import deals, par, tries
from bricabrac.server.players.list_rows import ListRow, list_rows
from bricabrac.server.storage import database
from bricabrac.server.tables.names import all_told_apart


class DealResult(TypedDict):
    name: str
    own: bool
    table: ListRow
    lead: Annotated[int, Field(description="Over the best rival. Results are ordered by it.")]


class DealPage(TypedDict):
    deal: str
    link: Annotated[str, Field(description="The id to send, to be compared with others.")]
    game: str
    edition: Annotated[str | None, Field(description="Null for house rules.")]
    day: Annotated[str | None, Field(description="Of a daily deal.")]
    sender: Annotated[str | None, Field(description="Of a challenge, or of a friend's link.")]
    until: Annotated[float, Field(description="When it can no longer be begun.")]
    is_open: bool
    levels: Annotated[list[str | None], Field(description="By seat, its bot. Null for the player.")]
    unfinished: Annotated[str | None, Field(description="The table of the caller's first try.")]
    tried: bool
    results: Annotated[list[DealResult] | None, Field(description="Null until they may be seen.")]
    par: Annotated[
        dict[str, int] | None,
        Field(description="Each level's lead in this seat, once it is known and may be seen."),
    ]
    par_results: Annotated[list[DealResult], Field(description="Those games, named by level.")]


def page_of(db: sa.Connection, terms: deals.Terms, player: str | None) -> DealPage:
    first, source = tries.first_try(db, terms.deal.id, player), terms.source
    is_open = database.now(db) < terms.deal.until
    may_see = first.is_over if first else not is_open
    is_own_link = first is not None and first.table == terms.friend
    pars = _par_results(db, terms, player) if may_see else []
    return {
        "deal": terms.deal.id,
        "link": tries.link_of(terms.deal.id, first),
        "game": terms.book.name,
        "edition": None if source and source.edition.has_house_rules else terms.edition.name,
        "day": terms.day.isoformat() if terms.day else None,
        "sender": None if is_own_link else tries.sender_of(db, terms),
        "until": terms.deal.until,
        "is_open": is_open,
        "levels": [seat.bot for seat in terms.seats],
        "unfinished": first.table if first and not first.is_over else None,
        "tried": first is not None,
        "results": _results(db, terms, player) if may_see else None,
        "par": {each["name"]: each["lead"] for each in pars} or None,
        "par_results": pars,
    }


def _results(db: sa.Connection, terms: deals.Terms, player: str | None) -> list[DealResult]:
    tried = [each for each in tries.tries_in_sight(db, terms, player) if each.is_over]
    tables = {b["table"]: b for b in list_rows(db, [each.table for each in tried], player)}
    results = [
        _result(name, tables[each.table], terms.seat)
        for each, name in zip(tried, all_told_apart(each.name for each in tried), strict=True)
        if each.table in tables  # unless it was deleted just now
    ]

    def rank(result: DealResult) -> tuple[bool, int]:
        seat = result["table"]["seats"][terms.seat]
        return seat["abandoned"] or seat["unearned"] is not None, -result["lead"]

    return sorted(results, key=rank)


def _par_results(db: sa.Connection, terms: deals.Terms, player: str | None) -> list[DealResult]:
    """The list is empty until all are over."""
    ids = par.tables_of(terms)
    over = [table for table in list_rows(db, [*ids.values()], player) if table["ended"]]
    if len(over) < len(ids):
        return []
    return [_result(level, table, terms.seat) for level, table in zip(ids, over, strict=True)]


def _result(name: str, table: ListRow, seat: int) -> DealResult:
    scores = [each["score"] or 0 for each in table["seats"]]
    lead = scores.pop(seat) - max(scores)
    return DealResult(name=name, own=seat in table["held"], table=table, lead=lead)
