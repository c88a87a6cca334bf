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
    """The summary of a stored review."""

    accuracy: Annotated[int | None, Field(description="How well the seat played, from 0 to 100.")]
    faults: Annotated[
        int | None, Field(description="How many mistakes and slips the review found.")
    ]
    first_fault: Annotated[
        int | None, Field(description="The line of the log that has the worst mistake or slip.")
    ]


class ListRowSeat(TypedDict):
    name: str | None
    bot: str | None
    score: int | None
    place: int | None
    to_move: bool
    stand_in: Annotated[bool, Field(description="Whether a bot is playing for this seat's person.")]
    abandoned: bool
    unearned: Annotated[
        Unearned | None,
        Field(description="Why this seat's person cannot gain rating. See [State](#State)."),
    ]
    change: Annotated[
        int | None,
        Field(
            description="The change of this seat's rating. It is given at a club's table, and at "
            "your own tables."
        ),
    ]
    review: Annotated[
        Marks | None, Field(description="Null unless this seat's game has been reviewed.")
    ]


class Box(TypedDict):
    """The details of a result that was entered for a game with the printed box."""

    by: Annotated[
        str | None,
        Field(
            description="The name of the player who entered the result. Null if that player is "
            "deleted."
        ),
    ]
    own: Annotated[bool, Field(description="Whether you entered the result.")]
    corrections: Annotated[int, Field(description="How often the result has been corrected.")]
    players: Annotated[
        list[str | None], Field(description="The members' ids by seat, with null for a guest.")
    ]


class ListRow(TypedDict):
    """A table in a list."""

    table: str
    game: str
    edition: Annotated[
        str | None, Field(description="The built-in edition's name. Null for house rules.")
    ]
    status: Status
    round: int | None
    clock: Annotated[float | None, Field(description="Seconds for each turn. Null means no clock.")]
    changed: Annotated[float, Field(description="When the table last changed.")]
    ended: Annotated[float | None, Field(description="When the game ended.")]
    left: Annotated[
        float | None,
        Field(
            description="When the game ended for you. If you abandoned it, that is before `ended`."
        ),
    ]
    club: str | None
    deal: str | None
    rung: Annotated[
        int | None, Field(description="If this is a table of the ladder, its rung, from 1.")
    ]
    unrated: Annotated[
        Unrated | None, Field(description="Why the game counts for no rating. See [State](#State).")
    ]
    seats: list[ListRowSeat]
    held: Annotated[list[int], Field(description="Your seats at this table.")]
    tokens: Annotated[
        list[str], Field(description="The tokens of your seats, in the order of `held`.")
    ]
    waits: Annotated[bool, Field(description="Whether the table is waiting for your move.")]
    invited: Annotated[
        bool, Field(description="Whether this is a rematch that you have not looked at yet.")
    ]
    deadline: Annotated[
        float | None, Field(description="When your turn clock runs out, if it is running.")
    ]
    box: Annotated[
        Box | None,
        Field(
            description="Only for a game with the printed box. Then `table` is the result's id, "
            "and there is no table to open."
        ),
    ]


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
