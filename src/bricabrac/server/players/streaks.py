"""On which days a player has played a daily deal to its end, in any game."""

import datetime as dt
from collections import defaultdict
from typing import Annotated

import sqlalchemy as sa
from pydantic import Field
from typing_extensions import TypedDict

from bricabrac.server.players import deals
from bricabrac.server.storage import database
from bricabrac.server.storage.schema import seats, tries

DAY = dt.timedelta(days=1)


class Day(TypedDict):
    day: Annotated[str, Field(description="The date, such as `2027-01-31`.")]
    games: Annotated[
        list[str], Field(description="The games whose daily deal of that day you finished.")
    ]


class Streak(TypedDict):
    days: Annotated[
        int,
        Field(
            description="The length of your streak. It is 0 unless the streak reaches today or "
            "yesterday."
        ),
    ]
    latest: Annotated[
        int, Field(description="The length of your latest streak, even if that streak is over.")
    ]
    week: Annotated[list[Day], Field(description="The last seven days. Today is last.")]


def streak_of(db: sa.Connection, player: str) -> Streak:
    today, played = dt.date.fromtimestamp(database.now(db)), _games_by_day(db, player)
    last, length = max(played, default=today), 0
    while last - length * DAY in played:
        length += 1
    week = [today - back * DAY for back in range(6, -1, -1)]
    return {
        "days": length if last >= today - DAY else 0,
        "latest": length,
        "week": [Day(day=day.isoformat(), games=played.get(day, [])) for day in week],
    }


def _games_by_day(db: sa.Connection, player: str) -> dict[dt.date, list[str]]:
    """A game counts for the day of its deal, even if it was finished after midnight."""
    own = (seats.c.table_id == tries.c.table_id) & (seats.c.seat == tries.c.seat)
    finished = seats.c.ended.is_not(None), ~seats.c.abandoned, seats.c.unearned.is_(None)
    query = sa.select(tries.c.deal).join(seats, own).where(tries.c.player_id == player, *finished)
    played = defaultdict(list)
    for deal in db.scalars(query.order_by(tries.c.deal)):
        if named := deals.read_daily_id(deal):
            played[named.day].append(named.game)
    return played
