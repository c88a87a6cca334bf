"""Who has tried a deal, and whose tries a player may see."""

from typing import NamedTuple

import sqlalchemy as sa

from bricabrac.bots.rivals import rivals_of
from bricabrac.server.players.deals import Terms, read_daily_id
from bricabrac.server.storage.schema import deal_tables, members, players, seats, tries
from bricabrac.server.storage.writes import Statement
from bricabrac.server.tables.bot_seats import rival_seats
from bricabrac.server.tables.entries import Seat

MOST_LISTED = 500
_SOURCES = sa.select(deal_tables.c.deal).where(deal_tables.c.sender.is_not(None))
_ADD_TRY = tries.insert().values({column.name: sa.bindparam(column.name) for column in tries.c})

# A player may have chosen a name only after the game.
_NAME = sa.func.coalesce(sa.func.nullif(players.c.name, ""), seats.c.name)


class Try(NamedTuple):
    name: str
    table: str
    seat: int
    is_over: bool


def link_of(deal: str, first: Try | None) -> str:
    """The id to pass on. A daily deal's also names the table of the player's first try."""
    return f"{deal}-{first.table}" if first and read_daily_id(deal) else deal


def as_first_played(db: sa.Connection, terms: Terms) -> Terms:
    """A daily deal keeps the bots of its first try, even if a new version would choose others."""
    first = sa.select(tries.c.table_id).filter_by(deal=terms.deal.id).limit(1).scalar_subquery()
    query = sa.select(seats.c.bot).where(seats.c.table_id == first).order_by(seats.c.seat)
    known = {seat.bot: seat for seat in rival_seats(terms.book, rivals_of(terms.book))}
    seated = [known.get(bot, Seat(bot=bot)) for bot in db.scalars(query)]
    return terms._replace(seats=seated or terms.seats)


def note_try(
    deal: str, player: str, table: str, seat: int, follows: str | None = None, *, sent: bool = False
) -> Statement:
    row = {"deal": deal, "player_id": player, "table_id": table, "seat": seat}
    return _ADD_TRY, row | {"sent": sent, "follows": follows}


def follow(db: sa.Connection, terms: Terms, player: str) -> None:
    """Note that the player came by a friend's link. The two then see each other's results."""
    own = tries.update().filter_by(deal=terms.deal.id, player_id=player, follows=None)
    db.execute(own.where(tries.c.table_id != terms.friend).values(follows=terms.friend))


def note_source(db: sa.Connection, deal: str, table: str, sender: int) -> list[Statement]:
    """Store a challenge's source game as its players' first try, since they know its draws."""
    query = sa.select(players.c.id, seats.c.seat).join(seats, seats.c.player_id == players.c.id)
    seated = db.execute(query.where(seats.c.table_id == table).order_by(seats.c.seat == sender))
    return [
        note_try(deal, player, table, seat, sent=True)
        for player, seat in dict(seated.all()).items()
    ]


def source_of(db: sa.Connection, deal: str) -> str | None:
    table: str | None = db.scalar(
        _SOURCES.with_only_columns(deal_tables.c.table_id).filter_by(deal=deal)
    )
    return table


def has_takers(db: sa.Connection, table: str) -> bool:
    """Whether somebody has begun a challenge that comes from this table."""
    taken = sa.select(tries.c.deal).where(tries.c.deal.in_(_SOURCES.filter_by(table_id=table)))
    return db.scalar(taken.where(~tries.c.sent).limit(1)) is not None


def first_try(db: sa.Connection, deal: str, player: str | None) -> Try | None:
    return next(iter(_tries(db, deal, tries.c.player_id == player)), None) if player else None


def sender_of(db: sa.Connection, terms: Terms) -> str | None:
    """The name of whoever sent a challenge, or a link to a daily deal."""
    if not terms.source:
        sent = _tries(db, terms.deal.id, tries.c.table_id == terms.friend)
        return sent[0].name if sent else None
    seat = seats.c.table_id == terms.source.id, seats.c.seat == terms.seat
    owned = seats.outerjoin(players, players.c.id == seats.c.player_id)
    name: str | None = db.scalar(sa.select(_NAME).select_from(owned).where(*seat))
    return name


def tries_in_sight(db: sa.Connection, terms: Terms, player: str | None) -> list[Try]:
    """The first tries that a player may see.

    For a challenge, these are all tries. For a daily deal, they are the player's own, their club
    mates' and their friends'. Two players are friends for a deal if one has followed the other's
    link.
    """
    if terms.source:
        sender = Try(sender_of(db, terms) or "", terms.source.id, terms.seat, True)
        return [sender, *_tries(db, terms.deal.id, ~tries.c.sent)]
    own_clubs = sa.select(members.c.club_id).where(members.c.player_id == player)
    mates = sa.select(members.c.player_id).where(members.c.club_id.in_(own_clubs))
    own = sa.select(*tries.c["table_id", "follows"]).filter_by(deal=terms.deal.id, player_id=player)
    table, followed = db.execute(own).first() or ("", "")
    is_friend = tries.c.table_id.in_([table, followed, terms.friend]) | (tries.c.follows == table)
    return _tries(db, terms.deal.id, is_friend | tries.c.player_id.in_(mates))


def _tries(db: sa.Connection, deal: str, which: sa.ColumnElement[bool]) -> list[Try]:
    query = (
        sa.select(_NAME, tries.c.table_id, tries.c.seat, seats.c.ended.is_not(None))
        .select_from(tries.join(players))
        .join(seats, (seats.c.table_id == tries.c.table_id) & (seats.c.seat == tries.c.seat))
        .where(tries.c.deal == deal, which)
        .order_by(players.c.added)
    )
    return [Try(*row) for row in db.execute(query.limit(MOST_LISTED))]
