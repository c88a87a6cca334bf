"""Editions that are saved for a player or a club. Whoever has an id may read that edition."""

import json
from collections.abc import Sequence
from typing import Annotated, Any

import sqlalchemy as sa
from pydantic import Field
from typing_extensions import TypedDict

from bricabrac.formats.edition import Edition, EditionFacts
from bricabrac.server.keys import new_id
from bricabrac.server.players import club_editions, clubs
from bricabrac.server.refusal import Refusal
from bricabrac.server.storage import database
from bricabrac.server.storage.schema import editions

MAX_EDITIONS = 50  # for each player, and for each club


class SavedEdition(TypedDict):
    id: str
    edition: EditionFacts
    version: Annotated[int, Field(description="A counter that grows with every change.")]
    club: Annotated[
        str | None,
        Field(
            description="The id of the edition's club. Null if it has none, or if you are not a "
            "member."
        ),
    ]
    can_change: Annotated[
        bool,
        Field(
            description="Whether you may change or delete the edition. You may change your own. A "
            "club's edition is changed by its organisers, and by its author unless it counts in "
            "the club."
        ),
    ]


def editions_of(db: sa.Connection, player: str | None) -> list[SavedEdition]:
    """The player's own editions and their clubs' editions, the oldest first."""
    if player is None:
        return []
    within = clubs.clubs_of(db, player)
    theirs = sa.or_(_are_own(player), editions.c.club_id.in_([each["club"] for each in within]))
    rows = db.execute(sa.select(editions).where(theirs).order_by(editions.c.added))
    return [_as_seen(db, row, player, within) for row in rows]


def of_club(db: sa.Connection, club: str, game: str) -> dict[str, EditionFacts]:
    """A club's saved editions of one game, by id."""
    rows = db.execute(sa.select(editions.c.id, editions.c.data).filter_by(club_id=club))
    return {id: facts for id, data in rows if (facts := json.loads(data))["game"] == game}


def find(db: sa.Connection, id: str, player: str | None) -> SavedEdition:
    if not (row := db.execute(sa.select(editions).filter_by(id=id)).first()):
        raise Refusal(404, "no_edition")
    return _as_seen(db, row, player, clubs.clubs_of(db, player))


def add(db: sa.Connection, player: str, club: str | None, edition: Edition) -> SavedEdition:
    _check_room(db, player, club)
    row = {"id": (id := new_id()), "player_id": player, "club_id": club, "added": database.now(db)}
    db.execute(editions.insert().values(**row, data=edition.as_json.decode(), version=1))
    return find(db, id, player)


def replace(
    db: sa.Connection, id: str, player: str, version: int, club: str | None, edition: Edition
) -> SavedEdition:
    """Change a saved edition. Only its author can move it out of its club: others get a copy."""
    old, data = _own(db, id, player), edition.as_json.decode()
    is_author = db.scalar(sa.select(editions.c.player_id).filter_by(id=id)) == player
    if old["club"] != club and not is_author:
        return add(db, player, club, edition)
    if (old["edition"], old["club"]) == (json.loads(data), club):
        return old  # nothing changes, as when this request is a repeat
    if old["version"] != version:
        raise Refusal(409, "edition_changed")
    if old["edition"]["game"] != edition.game:
        raise Refusal(422, "file.other_game", given=edition.game, game=old["edition"]["game"])
    changes: dict[str, object] = {"data": data, "version": version + 1}
    if club != old["club"]:
        _check_room(db, player, club)
        club_editions.forget(db, old["club"], id)
        changes |= {"club_id": club, "player_id": player}
    db.execute(editions.update().filter_by(id=id).values(changes))
    return find(db, id, player)


def delete(db: sa.Connection, id: str, player: str) -> None:
    club_editions.forget(db, _own(db, id, player)["club"], id)
    db.execute(editions.delete().filter_by(id=id))


def delete_own(db: sa.Connection, player: str) -> None:
    db.execute(editions.delete().where(_are_own(player)))


def _are_own(player: str) -> sa.ColumnElement[bool]:
    return sa.and_(editions.c.player_id == player, editions.c.club_id.is_(None))


def _as_seen(
    db: sa.Connection,
    row: sa.Row[*tuple[Any, ...]],
    player: str | None,
    within: Sequence[clubs.Membership],
) -> SavedEdition:
    """A saved edition as this player sees it.

    Organisers can change a club's edition. So can its author, unless it counts in the club.
    """
    club = next((each for each in within if each["club"] == row.club_id), None)
    can_change = player is not None and row.player_id == player and not row.club_id
    if club:
        is_free = row.player_id == player and not club_editions.counts(db, row.club_id, row.id)
        can_change = club["organiser"] or is_free
    return {
        "id": row.id,
        "edition": json.loads(row.data),
        "version": row.version,
        "club": club["club"] if club else None,
        "can_change": can_change,
    }


def _own(db: sa.Connection, id: str, player: str) -> SavedEdition:
    if not (found := find(db, id, player))["can_change"]:
        raise Refusal(403, "not_own_edition")
    return found


def _check_room(db: sa.Connection, player: str, club: str | None) -> None:
    if club:
        clubs.membership(db, club, player)
    shelf = editions.c.club_id == club if club else _are_own(player)
    if (db.scalar(sa.select(sa.func.count(editions.c.id)).where(shelf)) or 0) >= MAX_EDITIONS:
        raise Refusal(409, "too_many_editions", n=MAX_EDITIONS)
