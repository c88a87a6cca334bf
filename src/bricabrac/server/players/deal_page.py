"""What a player sees of a deal. The results are hidden while the player can still play it."""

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
    own: Annotated[bool, Field(description="Whether this is your result.")]
    table: ListRow
    lead: Annotated[
        int,
        Field(
            description="This seat's score minus the best other seat's. Results are ordered by it."
        ),
    ]


class DealPage(TypedDict):
    deal: str
    link: Annotated[
        str, Field(description="The id to send to a friend, so that you can compare your results.")
    ]
    game: str
    edition: Annotated[
        str | None, Field(description="The built-in edition's name. Null for house rules.")
    ]
    day: Annotated[str | None, Field(description="The date of a daily deal. Null for a challenge.")]
    sender: Annotated[
        str | None,
        Field(description="The name of whoever sent this challenge, or this link to a daily deal."),
    ]
    until: Annotated[
        float, Field(description="When the deal closes. After that, nobody can begin it.")
    ]
    is_open: bool
    levels: Annotated[
        list[str | None],
        Field(description="The bots by seat, with null for the seat that you play."),
    ]
    unfinished: Annotated[
        str | None, Field(description="The table of your first try, while that game is not over.")
    ]
    tried: Annotated[bool, Field(description="Whether you have begun this deal.")]
    results: Annotated[
        list[DealResult] | None,
        Field(
            description="The finished first tries, or null until you may see them. A daily deal "
            "lists only you, the members of your clubs, and friends who share a `link` with you."
        ),
    ]
    par: Annotated[
        dict[str, int] | None,
        Field(
            description="The lead that each of `easy`, `normal` and `expert` reached in your "
            "seat. Null until those games are over and you may see the results."
        ),
    ]
    par_results: Annotated[
        list[DealResult], Field(description="The games behind `par`. Each has its level as `name`.")
    ]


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
        if each.table in tables  # the table may have been deleted just now
    ]

    def rank(result: DealResult) -> tuple[bool, int]:
        seat = result["table"]["seats"][terms.seat]
        return seat["abandoned"] or seat["unearned"] is not None, -result["lead"]

    return sorted(results, key=rank)


def _par_results(db: sa.Connection, terms: deals.Terms, player: str | None) -> list[DealResult]:
    """The results of par's games. The list is empty until all of those games are over."""
    ids = par.tables_of(terms)
    over = [table for table in list_rows(db, [*ids.values()], player) if table["ended"]]
    if len(over) < len(ids):
        return []
    return [_result(level, table, terms.seat) for level, table in zip(ids, over, strict=True)]


def _result(name: str, table: ListRow, seat: int) -> DealResult:
    scores = [each["score"] or 0 for each in table["seats"]]
    lead = scores.pop(seat) - max(scores)
    return DealResult(name=name, own=seat in table["held"], table=table, lead=lead)
