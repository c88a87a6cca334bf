"""Which editions count in a club, and which one its new tables start with.

A *key* names an edition here. It is a saved edition's id, or any other edition's name.
"""

import json
from typing import Annotated

import sqlalchemy as sa
from pydantic import Field
from typing_extensions import TypedDict

from bricabrac.server.storage.schema import clubs


class ClubEditions(TypedDict):
    counted: Annotated[
        list[str],
        Field(
            description="The editions whose games count in the standings: a saved edition's id, "
            "or any other edition's name."
        ),
    ]
    first: Annotated[
        str | None, Field(description="The name or id of the edition that a new table starts with.")
    ]


def chosen_by(db: sa.Connection, club: str | None) -> dict[str, ClubEditions]:
    """The club's choice of editions, by game. A game in which it has not chosen is left out."""
    stored = club and db.scalar(sa.select(clubs.c.editions).filter_by(id=club))
    chosen: dict[str, ClubEditions] = json.loads(stored or "{}")
    return chosen


def store(db: sa.Connection, club: str, chosen: dict[str, ClubEditions]) -> None:
    db.execute(clubs.update().filter_by(id=club).values(editions=json.dumps(chosen)))


def counts(db: sa.Connection, club: str | None, key: str) -> bool:
    return any(key in each["counted"] for each in chosen_by(db, club).values())


def forget(db: sa.Connection, club: str | None, key: str) -> None:
    """Take a saved edition out of a club's choices, once it is deleted or has left the club."""
    if club and (chosen := chosen_by(db, club)):
        for each in chosen.values():
            each["counted"] = [other for other in each["counted"] if other != key]
            each["first"] = None if each["first"] == key else each["first"]
        store(db, club, chosen)
