"""An evening is a table with friends and its rematches. They share a code, and a running score.

No two stored evenings have the same code. A screen gets a code of its own, and the screen's key is
derived from that code.
"""

import secrets
from itertools import groupby
from typing import Annotated, NamedTuple

import sqlalchemy as sa
from pydantic import Field
from typing_extensions import TypedDict

from bricabrac.server.keys import derive, digest_of
from bricabrac.server.players import seat_keys
from bricabrac.server.players.devices import Player
from bricabrac.server.storage import database
from bricabrac.server.storage.schema import seat_links, seats, tables
from bricabrac.server.tables.presence import Presence, guest
from bricabrac.server.tables.table import Table

LETTERS = "BCDFGHJKMNPRSTVWXZ"  # no vowels, so that a code spells no word
LENGTH = 5
QUIET_SECONDS = 6 * 3600
SCREEN_SECONDS = 12 * 3600


class Score(TypedDict):
    name: str
    points: Annotated[
        int,
        Field(
            description="In each game, a seat gets one point for each seat that finished behind it."
        ),
    ]
    wins: int


class RunningScore(TypedDict):
    games: Annotated[
        int, Field(description="How many games of the evening have finished, up to this table.")
    ]
    scores: Annotated[list[Score], Field(description="The scores, the best first.")]


class Screen(NamedTuple):
    table: str
    key: str


def is_on(table: Table, presence: Presence, now: float) -> bool:
    """Whether an evening is still going on. `table` is its latest table."""
    if table.status == "over":
        return table.since > now - QUIET_SECONDS
    guests = [guest(table.id, seat.digest) for seat in table.seats if seat.digest]
    return table.changed > now - QUIET_SECONDS or None in map(presence.away_since, guests)


def new_code(db: sa.Connection, secret: str) -> str:
    while True:
        code = "".join(secrets.choice(LETTERS) for _ in range(LENGTH))
        if not latest_table(db, code) and not screen_with(db, secret, code):
            return code


def latest_table(db: sa.Connection, code: str) -> str | None:
    latest = sa.select(tables.c.id).filter_by(code=code).order_by(tables.c.number.desc())
    table: str | None = db.scalar(latest.limit(1))
    return table


def add_screen(db: sa.Connection, secret: str, table: Table, by: Player) -> str:
    """Make a screen's code. The screen's key is passed on to each rematch of this evening."""
    now, code = database.now(db), new_code(db, secret)
    db.execute(seat_links.delete().where(seat_links.c.until < now))
    latest, key = latest_table(db, table.code or "") or table.id, derive(secret, "screen", code)
    seat_keys.add_link(db, key, latest, seat_keys.NO_SEAT, by, now + SCREEN_SECONDS)
    return code


def screen_with(db: sa.Connection, secret: str, code: str) -> Screen | None:
    key = derive(secret, "screen", code)
    query = sa.select(tables.c.id).join(seat_links).filter_by(key=digest_of(key))
    query = query.where(seat_links.c.until > database.now(db)).order_by(tables.c.number.desc())
    return Screen(table, key) if (table := db.scalar(query.limit(1))) else None


def running_score(db: sa.Connection, table: Table) -> RunningScore:
    """The evening's score up to this table.

    Seats are matched by name, since names stay from game to game. A game that every person has
    abandoned is skipped.
    """
    own = sa.select(tables.c.number).filter_by(id=table.id).scalar_subquery()
    query = sa.select(tables.c.number, *seats.c["name", "place", "bot", "abandoned"]).join(seats)
    query = query.where(tables.c.code == (table.code or ""), tables.c.number <= own)
    rows = db.execute(query.where(seats.c.place.is_not(None)).order_by(tables.c.number))
    games = [[*group] for _, group in groupby(rows, lambda row: row.number)]
    games = [game for game in games if not all(seat.bot or seat.abandoned for seat in game)]
    scores: dict[str, Score] = {}
    for game in games:
        for seat in game:
            score = scores.setdefault(seat.name, Score(name=seat.name, points=0, wins=0))
            score["points"] += sum(other.place > seat.place for other in game)
            score["wins"] += seat.place == 1
    best_first = sorted(scores.values(), key=lambda s: (-s["points"], -s["wins"], s["name"]))
    return {"games": len(games), "scores": best_first}
