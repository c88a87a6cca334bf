"""Secret links. Each is shown once, when it is made."""

import re
from typing import Literal, NamedTuple

import sqlalchemy as sa

from bricabrac.server.keys import digest_of, new_id
from bricabrac.server.refusal import Refusal
from bricabrac.server.storage import database
from bricabrac.server.storage.schema import links, seat_links

# `device` and `recovery` add a device to a player: the first works once, the second until it is
# replaced. `invitation` admits to a closed server, and `club` to a club.
Kind = Literal["device", "recovery", "invitation", "club"]
# How long an expired link is kept, so that an invitation can say why it does not work.
KEPT_SECONDS = 90 * 24 * 3600


class Link(NamedTuple):
    key: str  # the key's digest, not the key
    kind: Kind
    player_id: str | None
    device_id: str | None
    club_id: str | None
    made: float
    expires: float | None
    uses: int | None


def make(db: sa.Connection, kind: Kind, **facts: object) -> str:
    key, now = new_id(), database.now(db)
    db.execute(links.delete().where(links.c.expires < now - KEPT_SECONDS))
    db.execute(links.insert().values(key=digest_of(key), kind=kind, made=now, **facts))
    return key


def invite(db: sa.Connection, people: int, days: float, device: str | None = None) -> str:
    expires = database.now(db) + days * 24 * 3600
    return make(db, "invitation", uses=people, expires=expires, device_id=device)


def cancel_invitations(db: sa.Connection) -> int:
    """End all open invitations. Returns how many there were."""
    now, unused = database.now(db), links.update().filter_by(kind="invitation")
    unused = unused.where(links.c.uses > 0, links.c.expires > now)
    return db.execute(unused.values(expires=now - 1)).rowcount


def void(db: sa.Connection, kind: Kind, **facts: str) -> None:
    db.execute(links.delete().filter_by(kind=kind, **facts))


def part_from(db: sa.Connection, device: str) -> None:
    """For a device that goes but is not lost: keep recovery keys and club links, end the rest."""
    lasting = links.c.kind.in_(["recovery", "club"])
    db.execute(links.update().filter_by(device_id=device).where(lasting).values(device_id=None))
    for table in (links, seat_links):
        db.execute(table.delete().filter_by(device_id=device))


def made_at(db: sa.Connection, /, kind: Kind, **facts: str) -> float | None:
    made: float | None = db.scalar(
        sa.select(sa.func.max(links.c.made)).filter_by(kind=kind, **facts)
    )
    return made


def find(db: sa.Connection, key: str, *kinds: Kind, is_invited: bool = False) -> Link:
    """The link with this key. Refuses a key that is unknown, used up or expired.

    A key may have been typed from paper: in capitals and groups, and with 0 for O. Someone who is
    invited already is not refused for an invitation that is over.
    """
    plain = re.sub(r"[\s-]", "", key).lower().translate(str.maketrans("018", "oib"))
    row = db.execute(sa.select(links).filter_by(key=digest_of(plain))).first()
    if not row or (link := Link(*row)).kind not in kinds:
        raise Refusal(404, "no_link")
    is_over = link.uses == 0 or (link.expires is not None and link.expires < database.now(db))
    if is_over and link.kind != "invitation":
        raise Refusal(404, "no_link")
    if is_over and not is_invited:
        raise Refusal(404, "invitation_used_up" if link.uses == 0 else "invitation_ended")
    return link


def spend(db: sa.Connection, link: Link) -> None:
    if link.uses:
        db.execute(links.update().filter_by(key=link.key).values(uses=link.uses - 1))
