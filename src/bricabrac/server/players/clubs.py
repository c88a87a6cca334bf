"""Clubs, and who belongs to them."""

from typing import Annotated

import sqlalchemy as sa
from pydantic import Field
from typing_extensions import TypedDict

from bricabrac.server.keys import new_id
from bricabrac.server.players import links, rebuilding
from bricabrac.server.players.devices import Player
from bricabrac.server.refusal import Refusal
from bricabrac.server.storage import database
from bricabrac.server.storage.removal import delete_tables
from bricabrac.server.storage.revocations import revoke
from bricabrac.server.storage.schema import box_results, clubs, departures, members, players, tables
from bricabrac.server.tables.names import all_told_apart

MAX_MEMBERS, MAX_CLUBS = 500, 50


class Membership(TypedDict):
    club: Annotated[str, Field(description="The club's id.")]
    name: Annotated[str, Field(description="The club's name.")]
    organiser: Annotated[bool, Field(description="Whether you are an organiser of the club.")]


class Member(TypedDict):
    player: Annotated[str, Field(description="The player's id.")]
    name: str
    organiser: bool


class ClubLink(TypedDict):
    club: str
    key: Annotated[
        str, Field(description="The key for `POST /api/me/clubs`. The server cannot give it again.")
    ]
    made: Annotated[float | None, Field(description="When the key was made.")]


_MEMBERSHIPS = (
    sa.select(clubs.c.id.label("club"), clubs.c.name, members.c.organiser)
    .join(members)
    .where(members.c.player_id == sa.bindparam("player"))
    .order_by(members.c.joined)
)


def clubs_of(db: sa.Connection, player: str | None) -> list[Membership]:
    rows = db.execute(_MEMBERSHIPS, {"player": player}) if player else ()
    return [Membership(club=club, name=name, organiser=leads) for club, name, leads in rows]


def is_member(db: sa.Connection, club: str, player: str | None) -> bool:
    return any(each["club"] == club for each in clubs_of(db, player))


def membership(
    db: sa.Connection, club: str, player: str | None, as_organiser: bool = False
) -> Membership:
    """The player's membership. An outsider gets 404, as if the club did not exist."""
    found = next((c for c in clubs_of(db, player) if c["club"] == club), None)
    if found is None:
        raise Refusal(404, "no_club")
    if as_organiser and not found["organiser"]:
        raise Refusal(403, "organiser_only")
    return found


def members_of(db: sa.Connection, club: str) -> list[Member]:
    query = sa.select(players.c.id, players.c.name, members.c.organiser).join(members)
    rows = db.execute(query.where(members.c.club_id == club).order_by(members.c.joined)).all()
    names = all_told_apart(row.name or "Guest" for row in rows)
    return [
        Member(player=row.id, name=name, organiser=row.organiser)
        for row, name in zip(rows, names, strict=True)
    ]


def found(db: sa.Connection, player: Player, name: str) -> ClubLink:
    db.execute(clubs.insert().values(id=(club := new_id()), name=name))
    _admit(db, club, player.id, organiser=True)
    return renew_link(db, club, player)


def join(db: sa.Connection, player: str, key: str) -> Membership:
    club = links.find(db, key, "club").club_id or ""
    if not is_member(db, club, player):
        _admit(db, club, player, organiser=False)
    return membership(db, club, player)


def rename(db: sa.Connection, club: str, by: Player, name: str) -> Membership:
    membership(db, club, by.id, as_organiser=True)
    db.execute(clubs.update().where(clubs.c.id == club).values(name=name))
    return membership(db, club, by.id)


def renew_link(db: sa.Connection, club: str, by: Player) -> ClubLink:
    membership(db, club, by.id, as_organiser=True)
    links.void(db, "club", club_id=club)
    key = links.make(db, "club", club_id=club, device_id=by.device)
    return {"club": club, "key": key, "made": links.made_at(db, "club", club_id=club)}


def promote(db: sa.Connection, club: str, by: Player, member: str) -> None:
    membership(db, club, by.id, as_organiser=True)
    _promote(db, club, member)


def remove(db: sa.Connection, club: str, by: Player, member: str) -> ClubLink | None:
    """End a membership. If an organiser removes someone, the link that they know is renewed."""
    membership(db, club, by.id, as_organiser=member != by.id)
    leave(db, club, member)
    return None if member == by.id else renew_link(db, club, by)


def leave(db: sa.Connection, club: str, player: str) -> None:
    """Take a player out of a club.

    The club always keeps an organiser, and ends with its members.
    """
    if not db.execute(members.delete().filter_by(club_id=club, player_id=player)).rowcount:
        raise Refusal(404, "no_member")
    db.execute(departures.delete().filter_by(player_id=player, club=club))
    db.execute(departures.insert().values(player_id=player, club=club))
    revoke(db, [player])
    rest = db.execute(members.select().filter_by(club_id=club).order_by(members.c.joined)).all()
    if not rest:
        entered = sa.select(tables.c.id).join(box_results).where(tables.c.club == club)
        delete_tables(db, db.scalars(entered).all())  # entered results hold guests' names
        db.execute(clubs.delete().where(clubs.c.id == club))
        rebuilding.begin(db, club)
    elif not any(member.organiser for member in rest):
        _promote(db, club, rest[0].player_id)


def _promote(db: sa.Connection, club: str, player: str) -> None:
    theirs = members.update().filter_by(club_id=club, player_id=player)
    if not db.execute(theirs.values(organiser=True)).rowcount:
        raise Refusal(404, "no_member")


def _admit(db: sa.Connection, club: str, player: str, organiser: bool) -> None:
    if len(clubs_of(db, player)) >= MAX_CLUBS:
        raise Refusal(409, "too_many_clubs", n=MAX_CLUBS)
    size = db.scalar(sa.select(sa.func.count(members.c.player_id)).filter_by(club_id=club)) or 0
    if size >= MAX_MEMBERS:
        raise Refusal(409, "too_many_members", n=MAX_MEMBERS)
    row = {"club_id": club, "player_id": player, "organiser": organiser, "joined": database.now(db)}
    db.execute(members.insert().values(row))
