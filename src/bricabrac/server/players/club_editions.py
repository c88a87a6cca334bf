"""Which editions count in a club, and which one its new tables start with.

An edition goes by a *key*: the name of a built-in one or of the host's, or the id of a saved one.
"""

import json
from typing import Annotated

import sqlalchemy as sa
from pydantic import Field
from typing_extensions import TypedDict

from bricabrac.server.storage.schema import clubs


class ClubEditions(TypedDict):
    counted: Annotated[list[str], Field(description="Names, or saved ones' ids.")]
    first: Annotated[str | None, Field(description="What a new table starts with.")]


def chosen_by(db: sa.Connection, club: str | None) -> dict[str, ClubEditions]:
    """By game, for those games in which the club has chosen."""
    stored = club and db.scalar(sa.select(clubs.c.editions).filter_by(id=club))
    chosen: dict[str, ClubEditions] = json.loads(stored or "{}")
    return chosen


def store(db: sa.Connection, club: str, chosen: dict[str, ClubEditions]) -> None:
    db.execute(clubs.update().filter_by(id=club).values(editions=json.dumps(chosen)))


def counts(db: sa.Connection, club: str | None, key: str) -> bool:
    return any(key in each["counted"] for each in chosen_by(db, club).values())


def forget(db: sa.Connection, club: str | None, key: str) -> None:
    """For a saved edition that is no longer the club's."""
    if club and (chosen := chosen_by(db, club)):
        for each in chosen.values():
            each["counted"] = [other for other in each["counted"] if other != key]
            each["first"] = None if each["first"] == key else each["first"]
        store(db, club, chosen)
