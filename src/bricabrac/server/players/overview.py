"""A player's tables: those that go on, and those that are over. Each query has an index."""

import math
from collections.abc import Sequence
from typing import Annotated, NamedTuple

import sqlalchemy as sa
from pydantic import Field
from typing_extensions import TypedDict

from bricabrac.server.players import clubs, owners
from bricabrac.server.players.list_rows import ListRow, list_rows
from bricabrac.server.players.seat_keys import Opened, opened_by
from bricabrac.server.storage.schema import seats, tables

MOST_GOING, MOST_OPEN = 200, 10
AT_FIRST, PAGE = 4, 20


class Kept(NamedTuple):
    """What a browser has in its own storage."""

    tokens: Sequence[str]
    tables: Sequence[str]  # finished games that it has looked at, or uploaded


class Tables(TypedDict):
    clubs: list[clubs.Membership]
    going: Annotated[list[ListRow], Field(description="The most urgent first.")]
    open: Annotated[list[ListRow], Field(description="Clubs' tables with a free seat.")]
    past: Annotated[list[ListRow], Field(description="The latest few.")]
    held: Annotated[list[str], Field(description="The caller's tokens at the table `at`.")]
    can_adopt: Annotated[bool, Field(description="One of the tokens is nobody's, or the caller's.")]


def tables_of(db: sa.Connection, player: str | None, kept: Kept, at: str | None) -> Tables:
    tokens = opened_by(db, kept.tokens)
    memberships = clubs.clubs_of(db, player)
    within = [each["club"] for each in memberships]
    going = [
        id
        for query in _own_seats(player, tokens, within)
        for id, _ in db.execute(
            query.where(seats.c.ended.is_(None)).order_by(tables.c.changed.desc()).limit(MOST_GOING)
        )
    ]
    open_ids = [id for id in _waiting_in(db, within) if id not in going]
    return {
        "clubs": memberships,
        "going": sorted(list_rows(db, going, player, tokens), key=_urgency),
        "open": [row for row in list_rows(db, open_ids, player, tokens) if has_room(row)],
        "past": list_rows(
            db, _past(db, player, tokens, within, kept, math.inf, AT_FIRST), player, tokens
        ),
        "held": [owners.OWN + digest for digest in owners.held_at(db, player, at)] if at else [],
        "can_adopt": bool(owners.adoptable(db, player, tokens)),
    }


def past_of(db: sa.Connection, player: str | None, kept: Kept, before: float) -> list[ListRow]:
    tokens = opened_by(db, kept.tokens)
    within = [each["club"] for each in clubs.clubs_of(db, player)]
    return list_rows(db, _past(db, player, tokens, within, kept, before, PAGE), player, tokens)


def has_room(row: ListRow) -> bool:
    """Somebody is there, and a seat is free."""
    people = [seat["name"] for seat in row["seats"] if not seat["bot"]]
    return any(people) and not all(people)


def is_within(clubs: Sequence[str]) -> sa.ColumnElement[bool]:
    """Tables of no club, or of these. Spelt so that SQLite does not reach for the clubs' index."""
    return sa.func.coalesce(tables.c.club, "").in_(["", *clubs])


def _own_seats(
    player: str | None, tokens: Opened, within: Sequence[str]
) -> list[sa.Select[str, float]]:
    visible = sa.select(tables.c.id, seats.c.ended).join(seats).where(is_within(within))
    owned = [visible.where(seats.c.player_id == player)] if player else []
    keyed = (
        seats.c.table_id.in_({id for id, _ in tokens}),
        seats.c.digest.in_({d for _, d in tokens}),
    )
    return owned + ([visible.where(*keyed)] if tokens else [])


def _past(
    db: sa.Connection,
    player: str | None,
    tokens: Opened,
    within: Sequence[str],
    kept: Kept,
    before: float,
    count: int,
) -> list[str]:
    queries = _own_seats(player, tokens, within)
    if kept.tables:
        seen = sa.select(tables.c.id, tables.c.ended).where(tables.c.id.in_(kept.tables))
        queries.append(seen.where(is_within(within)))
    ended: dict[str, float] = {}
    for query in reversed(queries):
        end = query.selected_columns.ended
        # A browser may hold every seat of a table.
        ended |= db.execute(query.where(end < before).order_by(end.desc()).limit(6 * count)).all()
    return sorted(ended, key=lambda id: -ended[id])[:count]


def _waiting_in(db: sa.Connection, within: Sequence[str]) -> Sequence[str]:
    query = sa.select(tables.c.id).where(tables.c.club.in_(within), tables.c.ended.is_(None))
    query = query.where(tables.c.started.is_(None)).order_by(tables.c.changed.desc())
    return db.scalars(query.limit(MOST_OPEN)).all() if within else []


def _urgency(row: ListRow) -> tuple[bool, float, bool, float]:
    """Clocks first, then the people who have waited longest, and then the latest games."""
    with_people = sum(not seat["bot"] for seat in row["seats"]) > len(row["held"])
    is_due = row["waits"] or row["invited"]
    age = row["changed"] if is_due and with_people else -row["changed"]
    return not is_due, row["deadline"] or math.inf, not (is_due and with_people), age
