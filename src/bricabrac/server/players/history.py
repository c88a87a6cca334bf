"""How a player has done against bots, and how well they have played."""

import json
from collections.abc import Sequence
from typing import Annotated, Any

import sqlalchemy as sa
from pydantic import Field
from typing_extensions import TypedDict

from bricabrac.coach.themes import Weakness, weakness_in
from bricabrac.server.players.ladder import PROVISIONAL_GAMES
from bricabrac.server.players.sight import IN_SIGHT, viewer
from bricabrac.server.storage.schema import (
    deal_tables,
    meetings,
    results,
    reviews,
    seats,
    stale_ladders,
    standings,
    tables,
    tries,
)

LATEST, CHALLENGES = 100, 5
LOOKED_THROUGH = 500  # how many of a player's latest games are searched for reviews
THEME_GAMES = 30  # how many of the latest reviewed games are searched for a weakness


class Meeting(TypedDict):
    """How often a player has finished ahead of one opponent, level with them, and behind them."""

    game: str
    rival: Annotated[
        str,
        Field(description="The opponent: another member's id, or the strongest bot at the table."),
    ]
    won: int
    drawn: int
    lost: int


class Point(TypedDict):
    """A player's rating after one game."""

    table: str
    at: Annotated[float, Field(description="When the game ended.")]
    value: int


class Reviewed(Point):
    """The marks of a reviewed game. Its `value` is the accuracy, from 0 to 100."""

    seat: int
    faults: Annotated[int, Field(description="How many mistakes and slips the review found.")]
    first_fault: Annotated[
        int | None, Field(description="The line of the log that has the worst mistake or slip.")
    ]


class Challenged(TypedDict):
    """A challenge that the player has sent."""

    deal: str
    at: Annotated[float, Field(description="When the game that it comes from ended.")]
    takers: Annotated[int, Field(description="How many people have begun the challenge.")]


class GameHistory(TypedDict):
    games: Annotated[
        int, Field(description="How many rated games you have played alone against bots.")
    ]
    provisional: Annotated[
        bool, Field(description="Whether the rating rests on fewer than five games.")
    ]
    ratings: Annotated[
        list[Point],
        Field(
            description="Your rating after each of the latest 100 rated games, the oldest first."
        ),
    ]
    levels: Annotated[
        list[Meeting], Field(description="Your results, by the strongest bot at the table.")
    ]
    challenges: Annotated[
        list[Challenged], Field(description="The latest five challenges that you have sent.")
    ]
    reviewed: Annotated[
        list[Reviewed],
        Field(description="Your latest 100 reviewed games, rated or not, the oldest first."),
    ]
    weakness: Annotated[
        Weakness | None,
        Field(description="The theme that costs you most. Null until your reviews show one."),
    ]


class RatingChange(TypedDict):
    seat: int
    rating: Annotated[int, Field(description="The rating after this game.")]
    change: int


class RatingChanges(TypedDict):
    counted: Annotated[
        bool,
        Field(
            description="Whether `changes` is complete. It is false for a moment after the game "
            "ends."
        ),
    ]
    changes: list[RatingChange]


def changes_at(db: sa.Connection, table: str, player: str | None) -> RatingChanges:
    """A game's rating changes. A rating against bots is shown only to its own player."""
    order, club = db.execute(
        sa.select(tables.c.counted_order, tables.c.club).filter_by(id=table)
    ).first() or (None, None)
    owned = (results.c.table_id == seats.c.table_id) & (results.c.player_id == seats.c.player_id)
    query = sa.select(seats.c.seat, results.c.rating, results.c.change).join(results, owned)
    query = query.where(seats.c.table_id == table, results.c.ladder == (club or player))
    changes = [RatingChange(seat=s, rating=r, change=c) for s, r, c in db.execute(query)]
    is_stale = db.scalar(sa.select(stale_ladders.c.mark).filter_by(ladder=club or player))
    return {"counted": order != 0 and not is_stale, "changes": changes}


def meetings_of(db: sa.Connection, ladder: str, player: str) -> list[Meeting]:
    rows = db.execute(meetings.select().filter_by(ladder=ladder, player_id=player))
    return [
        Meeting(game=r.game, rival=r.rival, won=r.won, drawn=r.drawn, lost=r.lost) for r in rows
    ]


def history_of(db: sa.Connection, player: str, game: str) -> GameHistory:
    rated = sa.select(results.c.table_id, tables.c.ended, results.c.rating).join(tables)
    rated = rated.where(results.c.ladder == player, results.c.game == game)
    ratings = db.execute(rated.order_by(results.c.counted_order.desc()).limit(LATEST)).all()
    games = db.scalar(sa.select(standings.c.games).filter_by(ladder=player, game=game)) or 0
    reviewed = _reviews(db, player, game)
    losses = [json.loads(row.themes) for row in reviewed if row.themes]
    return {
        "games": games,
        "provisional": games < PROVISIONAL_GAMES,
        "ratings": [Point(table=id, at=at, value=value) for id, at, value in reversed(ratings)],
        "levels": [each for each in meetings_of(db, player, player) if each["game"] == game],
        "challenges": _challenges(db, player, game),
        "reviewed": [
            Reviewed(table=id, at=at, seat=seat, value=accuracy, faults=faults, first_fault=line)
            for id, at, seat, accuracy, faults, line, _ in reviewed
        ],
        "weakness": weakness_in(losses[-THEME_GAMES:]),
    }


def _challenges(db: sa.Connection, player: str, game: str) -> list[Challenged]:
    others, source = tries.alias(), deal_tables.alias()
    is_sender = sa.exists().where(
        source.c.table_id == tries.c.table_id,
        (source.c.deal == tries.c.deal) & (source.c.sender == tries.c.seat),
    )
    takers = sa.select(sa.func.count()).where(others.c.deal == tries.c.deal, ~others.c.sent)
    query = sa.select(tries.c.deal, tables.c.ended, takers.scalar_subquery()).join_from(
        tries, tables
    )
    query = query.where(tries.c.player_id == player, tables.c.game == game, is_sender)
    latest = query.where(IN_SIGHT).order_by(tables.c.changed.desc()).limit(CHALLENGES)
    rows = db.execute(latest, viewer(db, player))
    return [Challenged(deal=deal, at=at, takers=count) for deal, at, count in rows]


def _reviews(db: sa.Connection, player: str, game: str) -> Sequence[Any]:
    """The marks of the player's latest reviewed games, the oldest first."""
    marks = reviews.c.accuracy, reviews.c.faults, reviews.c.first_fault, reviews.c.themes
    played = seats.select().where(seats.c.player_id == player, seats.c.ended.is_not(None))
    own = played.order_by(seats.c.ended.desc()).limit(LOOKED_THROUGH).subquery()
    query = (
        sa.select(tables.c.id, own.c.ended, own.c.seat, *marks)
        .join_from(
            own, reviews, (reviews.c.table_id == own.c.table_id) & (reviews.c.seat == own.c.seat)
        )
        .join(tables, tables.c.id == own.c.table_id)
        .where(tables.c.game == game, IN_SIGHT, tables.c.unrated.is_distinct_from("lesson"))
        .where(reviews.c.accuracy.is_not(None), ~own.c.abandoned, own.c.unearned.is_(None))
    )
    rows = db.execute(query.order_by(own.c.ended.desc()).limit(LATEST), viewer(db, player)).all()
    return rows[::-1]
