"""Secret links. Each is shown once, when it is made."""

import re
from typing import Literal, NamedTuple

import sqlalchemy as sa

from bricabrac.server.keys import digest_of, new_id
from bricabrac.server.refusal import Refusal
from bricabrac.server.storage import database
from bricabrac.server.storage.schema import links, seat_links

# They add a device for a while or for good, or admit to a closed server or to a club.
Kind = Literal["device", "recovery", "invitation", "club"]


class Link(NamedTuple):
    key: str  # its digest
    kind: Kind
    player_id: str | None
    device_id: str | None
    club_id: str | None
    made: float
    expires: float | None
    uses: int | None


def make(db: sa.Connection, kind: Kind, **facts: object) -> str:
    key, now = new_id(), database.now(db)
    db.execute(links.delete().where(links.c.expires < now))
    db.execute(links.insert().values(key=digest_of(key), kind=kind, made=now, **facts))
    return key


def void(db: sa.Connection, kind: Kind, **facts: str) -> int:
    return db.execute(links.delete().filter_by(kind=kind, **facts)).rowcount


def part_from(db: sa.Connection, device: str) -> None:
    """For a device that goes in good faith. Keys that are meant to last do, and the others end."""
    lasting = links.c.kind.in_(["recovery", "club"])
    db.execute(links.update().filter_by(device_id=device).where(lasting).values(device_id=None))
    for table in (links, seat_links):
        db.execute(table.delete().filter_by(device_id=device))


def made_at(db: sa.Connection, /, kind: Kind, **facts: str) -> float | None:
    made: float | None = db.scalar(
        sa.select(sa.func.max(links.c.made)).filter_by(kind=kind, **facts)
    )
    return made


def find(db: sa.Connection, key: str, *kinds: Kind) -> Link:
    """A key may have been typed from paper: in capitals and groups, and with 0 for O."""
    plain = re.sub(r"[\s-]", "", key).lower().translate(str.maketrans("018", "oib"))
    row = db.execute(sa.select(links).filter_by(key=digest_of(plain))).first()
    link = Link(*row) if row else None
    if not link or link.kind not in kinds or (link.expires and link.expires < database.now(db)):
        raise Refusal(404, "no_link")
    return link


def spend(db: sa.Connection, link: Link) -> None:
    this = links.c.key == link.key
    if link.uses == 1:
        db.execute(links.delete().where(this))
    elif link.uses:
        db.execute(links.update().where(this).values(uses=link.uses - 1))
