"""Tables as rows of a list, from their summaries alone."""

from collections.abc import Sequence
from itertools import groupby
from typing import Annotated, Any

import sqlalchemy as sa
from pydantic import Field
from typing_extensions import TypedDict

from bricabrac.server.players.owners import OWN
from bricabrac.server.players.seat_keys import Opened
from bricabrac.server.players.sight import IN_SIGHT, viewer
from bricabrac.server.storage import database
from bricabrac.server.storage.schema import (
    box_results,
    climbs,
    players,
    results,
    reviews,
    seats,
    tables,
)
from bricabrac.server.tables.ranking import Unearned, Unrated
from bricabrac.server.tables.table import Status


class Marks(TypedDict):
    """Of a stored review."""

    accuracy: int | None
    faults: int | None
    first_fault: Annotated[int | None, Field(description="The line of the worst.")]


class ListRowSeat(TypedDict):
    name: str | None
    bot: str | None
    score: int | None
    place: int | None
    to_move: bool
    stand_in: Annotated[bool, Field(description="A bot plays for its owner.")]
    abandoned: bool
    unearned: Annotated[Unearned | None, Field(description="Why its owner gains nothing from it.")]
    change: Annotated[
        int | None, Field(description="Of its rating, in a club or the caller's own.")
    ]
    review: Marks | None


class Box(TypedDict):
    """Of a result that was entered for a game at a real table."""

    by: Annotated[str | None, Field(description="Who entered it. Null once they are deleted.")]
    own: Annotated[bool, Field(description="The caller did.")]
    corrections: int
    players: Annotated[list[str | None], Field(description="By seat. Null for a guest.")]


class ListRow(TypedDict):
    table: str
    game: str
    edition: Annotated[str | None, Field(description="Null for house rules.")]
    status: Status
    round: int | None
    clock: float | None
    changed: float
    ended: float | None
    left: Annotated[float | None, Field(description="When the caller's part in it ended.")]
    club: str | None
    deal: str | None
    rung: Annotated[int | None, Field(description="Which table of the ladder it is.")]
    unrated: Unrated | None
    seats: list[ListRowSeat]
    held: Annotated[list[int], Field(description="The caller's seats.")]
    tokens: list[str]
    waits: Annotated[bool, Field(description="For the caller to move.")]
    invited: Annotated[bool, Field(description="It is a rematch that the caller has not seen.")]
    deadline: float | None
    box: Annotated[Box | None, Field(description="If so, there is no table to open.")]


_ROWS = (
    sa.select(
        *(column for column in tables.c if column.name != "ended"),
        *(column for column in seats.c if column.name != "ended"),
        tables.c.ended,
        seats.c.ended.label("left"),
        results.c.change,
        climbs.c.rung,
        box_results.c.corrections,
        box_results.c.player_id.label("author"),
        players.c.name.label("author_name"),
        reviews.c.seat.label("reviewed"),
        *(reviews.c[key] for key in Marks.__annotations__),
    )
    .select_from(tables.join(seats))
    .outerjoin(
        results, (results.c.table_id == tables.c.id) & (results.c.player_id == seats.c.player_id)
    )
    .outerjoin(reviews, (reviews.c.table_id == tables.c.id) & (reviews.c.seat == seats.c.seat))
    .outerjoin(climbs, climbs.c.table_id == tables.c.id)
    .outerjoin(box_results, box_results.c.table_id == tables.c.id)
    .outerjoin(players, players.c.id == box_results.c.player_id)
    .where(tables.c.id.in_(sa.bindparam("ids", expanding=True)), IN_SIGHT)
    .order_by(tables.c.id, seats.c.seat)
)


def list_rows(
    db: sa.Connection, ids: Sequence[str], player: str | None, tokens: Opened | None = None
) -> list[ListRow]:
    """In the order of the ids, and without the tables that the caller may not see."""
    asking = viewer(db, player, {id for id, _ in tokens or ()}) | {"ids": [*ids]}
    rows = db.execute(_ROWS, asking).all() if ids else []
    found = {
        id: _list_row([*group], player, tokens or {}, database.now(db))
        for id, group in groupby(rows, lambda row: row.id)
    }
    return [found[id] for id in dict.fromkeys(ids) if id in found]


def _token_of(row: Any, player: str | None, tokens: Opened) -> str | None:
    owned = player and row.player_id == player
    return OWN + (row.digest or "") if owned else tokens.get((row.id, row.digest))


def _list_row(rows: Sequence[Any], player: str | None, tokens: Opened, now: float) -> ListRow:
    table, held = (
        rows[0],
        {row.seat: token for row in rows if (token := _token_of(row, player, tokens))},
    )
    box = None if table.corrections is None else _box_of(rows, player)
    own = [rows[seat] for seat in held]
    waits, ends = any(row.waited_for for row in own), [row.left for row in own]
    return {
        "table": table.id,
        "game": table.game,
        "edition": table.edition,
        "status": table.status,
        "round": table.round,
        "clock": table.clock,
        "changed": table.changed,
        "ended": table.ended,
        "left": max(ends) if ends and None not in ends else None,
        "club": table.club,
        "deal": table.deal,
        "rung": table.rung,
        "unrated": table.unrated,
        "seats": [_seat_in_row(row, rated=bool(table.club or own)) for row in rows],
        "held": [*held],
        "tokens": [] if box else [*held.values()],
        "waits": waits,
        "invited": any(row.awaited for row in own),
        "deadline": table.due if waits and (table.due or 0) > now else None,
        "box": box,
    }


def _box_of(rows: Sequence[Any], player: str | None) -> Box:
    by, own, corrections = rows[0].author_name, rows[0].author == player, rows[0].corrections
    return Box(by=by, own=own, corrections=corrections, players=[row.player_id for row in rows])


def _seat_in_row(row: Any, rated: bool) -> ListRowSeat:
    marks = Marks(accuracy=row.accuracy, faults=row.faults, first_fault=row.first_fault)
    return {
        "name": row.name,
        "bot": row.bot,
        "score": row.score,
        "place": row.place,
        "to_move": row.to_move,
        "stand_in": bool(row.stand_in),
        "abandoned": row.abandoned,
        "unearned": row.unearned,
        "change": row.change if rated else None,
        "review": None if row.reviewed is None else marks,
    }
