"""What a club's members see of it. The page's size does not grow with the number of games."""

import math
from typing import Annotated

import sqlalchemy as sa
from pydantic import Field
from typing_extensions import TypedDict

from bricabrac.server.players import clubs, links
from bricabrac.server.players.club_editions import ClubEditions, chosen_by
from bricabrac.server.players.history import Meeting, meetings_of
from bricabrac.server.players.ladder import ALL_TIME, PROVISIONAL_GAMES, Standing, season_of
from bricabrac.server.players.list_rows import ListRow, list_rows
from bricabrac.server.players.sight import IN_SIGHT, viewer
from bricabrac.server.refusal import Refusal
from bricabrac.server.storage import database
from bricabrac.server.storage.schema import standings, tables

MOST_GOING, PAGE = 100, 10


class Rank(TypedDict):
    """A member's standing in one game."""

    player: str
    game: str
    rating: int
    provisional: Annotated[
        bool, Field(description="Whether the rating rests on fewer than five games.")
    ]
    games: int
    wins: int


class ClubPage(clubs.Membership):
    members: list[clubs.Member]
    link_made: Annotated[
        float | None, Field(description="When the club's link was made. Null if it has none.")
    ]
    editions: Annotated[
        dict[str, ClubEditions],
        Field(
            description="The club's choice of editions, by game. In a game that is not listed, "
            "the built-in editions count."
        ),
    ]
    going: Annotated[list[ListRow], Field(description="The tables that are waiting or playing.")]
    results: Annotated[list[ListRow], Field(description="The latest 10 finished games.")]
    season: Annotated[
        str, Field(description="The season of `standings`, such as `2027-Q1`. Empty for all time.")
    ]
    seasons: Annotated[
        list[str], Field(description="The seasons that you can ask for, the latest first.")
    ]
    standings: Annotated[
        list[Rank],
        Field(description="The highest rating is first, but provisional ratings come last."),
    ]


def page_of(db: sa.Connection, club: str, player: str, season: str) -> ClubPage:
    own = clubs.membership(db, club, player)
    members = clubs.members_of(db, club)
    query = sa.select(tables.c.id).where(tables.c.club == club, tables.c.ended.is_(None))
    ids = db.scalars(query.order_by(tables.c.changed.desc()).limit(MOST_GOING)).all()
    going = list_rows(db, ids, player)
    seasons = db.scalars(sa.select(standings.c.season).filter_by(ladder=club).distinct())
    present = {member["player"] for member in members}
    return {
        **own,
        "members": members,
        "link_made": links.made_at(db, "club", club_id=club),
        "editions": chosen_by(db, club),
        "going": [b for b in going if any(s["name"] and not s["bot"] for s in b["seats"])],
        "results": _results(db, club, player, math.inf),
        "season": season,
        "seasons": sorted({*seasons, season_of(database.now(db))} - {ALL_TIME}, reverse=True),
        "standings": [rank for rank in _ranks(db, club, season) if rank["player"] in present],
    }


def results_of(db: sa.Connection, club: str, player: str, before: float) -> list[ListRow]:
    clubs.membership(db, club, player)
    return _results(db, club, player, before)


def head_to_head(db: sa.Connection, club: str, player: str, member: str) -> list[Meeting]:
    clubs.membership(db, club, player)
    present = {each["player"] for each in clubs.members_of(db, club)}
    if member not in present:
        raise Refusal(404, "no_member")
    return [each for each in meetings_of(db, club, member) if each["rival"] in present]


def _results(db: sa.Connection, club: str, player: str, before: float) -> list[ListRow]:
    query = sa.select(tables.c.id).where(tables.c.club == club, tables.c.ended < before)
    latest = query.where(IN_SIGHT).order_by(tables.c.ended.desc()).limit(PAGE)
    return list_rows(db, db.scalars(latest, viewer(db, player)).all(), player)


def _ranks(db: sa.Connection, club: str, season: str) -> list[Rank]:
    ranks = [
        Rank(
            player=row.player_id,
            game=row.game,
            rating=Standing(row.mu).rating,
            provisional=row.games < PROVISIONAL_GAMES,
            games=row.games,
            wins=row.wins,
        )
        for row in db.execute(standings.select().filter_by(ladder=club, season=season))
    ]
    return sorted(ranks, key=lambda rank: (rank["provisional"], -rank["rating"], rank["player"]))
