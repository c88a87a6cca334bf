"""A player's running and finished tables. Every query here uses an index."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, NamedTuple

import sqlalchemy as sa
from pydantic import Field
from typing_extensions import TypedDict

from bricabrac.server.keys import digest_of
from bricabrac.server.players import clubs, owners
from bricabrac.server.players.list_rows import ListRow, list_rows
from bricabrac.server.players.seat_keys import Opened, opened_by
from bricabrac.server.players.sight import IN_SIGHT, viewer
from bricabrac.server.storage import climbs
from bricabrac.server.storage.schema import seats, tables

MOST_GOING, MOST_OPEN = 200, 10
AT_FIRST, PAGE = 4, 20
_OTHER = seats.alias()


class Kept(NamedTuple):
    """What a browser has in its own storage."""

    tokens: Sequence[str]
    tables: Sequence[str]  # finished games that it has looked at, or uploaded


class Tables(TypedDict):
    clubs: list[clubs.Membership]
    going: Annotated[
        list[ListRow],
        Field(description="Your tables that are waiting or playing. The most urgent is first."),
    ]
    open: Annotated[
        list[ListRow], Field(description="The tables of your clubs that have a free seat.")
    ]
    past: Annotated[
        list[ListRow],
        Field(description="Your latest few finished games. `POST /api/overview/past` has more."),
    ]
    climbed: Annotated[
        dict[str, int],
        Field(description="By game, the highest rung of the ladder that you have won."),
    ]
    held: Annotated[
        list[str],
        Field(description="Your player's tokens at the table that the request names in `at`."),
    ]
    can_adopt: Annotated[
        bool,
        Field(
            description="Whether one of the request's `tokens` opens a seat that has no owner, or "
            "that you own. `POST /api/me/seats` adopts such seats."
        ),
    ]
    offered: Annotated[
        list[str],
        Field(description="The request's `tokens` that are seat links to seats without an owner."),
    ]


def tables_of(db: sa.Connection, player: str | None, kept: Kept, at: str | None) -> Tables:
    tokens, memberships = opened_by(db, kept.tokens), clubs.clubs_of(db, player)
    going = [
        id
        for query in _own_seats(player, tokens)
        for id in db.scalars(
            query.where(seats.c.ended.is_(None)).order_by(tables.c.changed.desc()).limit(MOST_GOING)
        )
    ]
    waiting = _waiting_in(db, [each["club"] for each in memberships])
    open_ids = [id for id in waiting if id not in going]
    nobodys = owners.adoptable(db, None, tokens)
    past = _past(db, player, tokens, kept.tables, math.inf, AT_FIRST)
    return {
        "clubs": memberships,
        "going": sorted(list_rows(db, going, player, tokens), key=_urgency),
        "open": [row for row in list_rows(db, open_ids, player, tokens) if has_room(row)],
        "past": list_rows(db, past, player, tokens),
        "climbed": climbs.highest_won(db, player),
        "held": [owners.OWN + digest for digest in owners.held_at(db, player, at)] if at else [],
        "can_adopt": bool(owners.adoptable(db, player, tokens)),
        "offered": [key for (_, seat), key in nobodys.items() if digest_of(key) != seat],
    }


def past_of(db: sa.Connection, player: str | None, kept: Kept, before: float) -> list[ListRow]:
    tokens = opened_by(db, kept.tokens)
    return list_rows(db, _past(db, player, tokens, kept.tables, before, PAGE), player, tokens)


def has_room(row: ListRow) -> bool:
    """Whether a table has both a person and a free seat."""
    people = [seat["name"] for seat in row["seats"] if not seat["bot"]]
    return any(people) and not all(people)


def _own_seats(player: str | None, tokens: Opened) -> Iterator[sa.Select[str, float]]:
    """Queries for the caller's tables, each with the time at which the game ended for the caller.

    If the caller has several seats at a table, the seat that ended last counts.
    """
    ids, digests = {id for id, _ in tokens}, {digest for _, digest in tokens}
    ways: list[Callable[[sa.FromClause], sa.ColumnElement[bool]]] = []
    if player:
        ways.append(lambda seat: seat.c.player_id == player)
    if tokens:
        ways.append(lambda seat: seat.c.table_id.in_(ids) & seat.c.digest.in_(digests))
    for is_own in ways:
        ends_later = sa.func.coalesce(_OTHER.c.ended, math.inf) > seats.c.ended
        later = _OTHER.c.table_id == seats.c.table_id, ends_later
        is_last = ~sa.exists().where(*later, is_own(_OTHER))
        yield sa.select(tables.c.id, seats.c.ended).join(seats).where(is_own(seats), is_last)


def _past(
    db: sa.Connection,
    player: str | None,
    tokens: Opened,
    watched: Sequence[str],
    before: float,
    count: int,
) -> list[str]:
    queries = [*_own_seats(player, tokens)]
    if watched:
        queries.append(sa.select(tables.c.id, tables.c.ended).where(tables.c.id.in_(watched)))
    ended: dict[str, float] = {}
    asking = viewer(db, player, {id for id, _ in tokens})
    for query in reversed(queries):
        end = query.selected_columns.ended
        # A browser may hold every seat of a table.
        latest = query.where(end < before, IN_SIGHT).order_by(end.desc()).limit(6 * count)
        ended |= db.execute(latest, asking).all()
    return sorted(ended, key=lambda id: -ended[id])[:count]


def _waiting_in(db: sa.Connection, within: Sequence[str]) -> Sequence[str]:
    query = sa.select(tables.c.id).where(tables.c.club.in_(within), tables.c.ended.is_(None))
    query = query.where(tables.c.started.is_(None)).order_by(tables.c.changed.desc())
    return db.scalars(query.limit(MOST_OPEN)).all() if within else []


def _urgency(row: ListRow) -> tuple[bool, float, bool, float]:
    """A sort key that puts the tables that wait for the caller first.

    Among those, the nearest deadline leads, and then the table where people have waited longest.
    Other tables follow, the latest first.
    """
    with_people = sum(not seat["bot"] for seat in row["seats"]) > len(row["held"])
    is_due = row["waits"] or row["invited"]
    age = row["changed"] if is_due and with_people else -row["changed"]
    return not is_due, row["deadline"] or math.inf, not (is_due and with_people), age
