"""A player is known by their devices, and a device by the key in its cookie."""

from typing import Annotated, NamedTuple

import sqlalchemy as sa
from pydantic import Field
from typing_extensions import TypedDict

from bricabrac.server.keys import derive, digest_of, new_id
from bricabrac.server.players import links
from bricabrac.server.refusal import Refusal
from bricabrac.server.storage import database
from bricabrac.server.storage.revocations import revoke
from bricabrac.server.storage.schema import devices, players

MAX_DEVICES = 20
LINK_SECONDS = 600
NONCE_SECONDS = 60
_BROWSERS = {"Firefox": "Firefox", "FxiOS": "Firefox", "Edg": "Edge", "OPR": "Opera"}
_BROWSERS |= {"Samsung": "Samsung Internet", "Chrom": "Chrome", "CriOS": "Chrome"}
_BROWSERS |= {"Safari": "Safari"}
_SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "CrOS", "Linux")


class Player(NamedTuple):
    """A player, on one of their devices."""

    id: str
    name: str
    invited: bool
    device: str
    seen: float
    pushes: bool


class Device(TypedDict):
    id: str
    label: Annotated[
        str, Field(description="The device's name. At first it names the browser and system.")
    ]
    added: Annotated[float, Field(description="When the device became the player's.")]
    seen: Annotated[float, Field(description="When the device was last used, to about an hour.")]
    push: Annotated[bool, Field(description="Whether the device gets notifications.")]


_PLAYER = (
    sa.select(players.c.id, players.c.name, players.c.invited, devices.c.id, devices.c.seen)
    .add_columns(devices.c.push.is_not(None))
    .join(devices)
    .where(devices.c.key == sa.bindparam("key"))
)


def player_with(db: sa.Connection, key: str | None) -> Player | None:
    row = db.execute(_PLAYER, {"key": digest_of(key)}).first() if key else None
    return Player(*row) if row else None


def label_of(agent: str) -> str:
    """A device's label from its User-Agent, such as "Firefox, Linux".

    A User-Agent names other browsers too, so the order of `_BROWSERS` matters.
    """
    browser = next((name for sign, name in _BROWSERS.items() if sign in agent), None)
    return ", ".join(filter(None, [browser, next((s for s in _SYSTEMS if s in agent), None)]))


def key_for(db: sa.Connection, secret: str, nonce: str | None) -> str:
    """The key for a new cookie.

    Requests with the same nonce get the same key for a minute, so two tabs or a repeated request
    make only one device. After that, the nonce gets a fresh random key.
    """
    key = derive(secret, nonce or new_id())
    added = db.scalar(sa.select(devices.c.added).where(devices.c.key == digest_of(key)))
    return key if added is None or added > database.now(db) - NONCE_SECONDS else new_id()


def add_player(db: sa.Connection, name: str) -> str:
    id = new_id()
    db.execute(players.insert().values(id=id, name=name, added=database.now(db), invited=False))
    return id


def change_player(db: sa.Connection, /, player: str, **facts: object) -> None:
    db.execute(players.update().where(players.c.id == player).values(facts))


def add(db: sa.Connection, player: str, key: str, label: str) -> None:
    """Add a device.

    At the limit, the longest unused is removed: a recovery key must always work.
    """
    for device in devices_of(db, player)[MAX_DEVICES - 1 :]:
        remove(db, player, device["id"], is_lost=False)
    row = {"id": new_id(), "player_id": player, "key": digest_of(key), "label": label}
    db.execute(devices.insert().values(**row, added=database.now(db), seen=database.now(db)))


def change(db: sa.Connection, /, device: str, **facts: object) -> None:
    db.execute(devices.update().where(devices.c.id == device).values(facts))


def rename(db: sa.Connection, player: str, device: str, name: str) -> None:
    own = devices.update().filter_by(id=device, player_id=player)
    if not db.execute(own.values(label=name)).rowcount:
        raise Refusal(404, "no_device")


def devices_of(db: sa.Connection, player: str) -> list[Device]:
    query = sa.select(devices).where(devices.c.player_id == player).order_by(devices.c.seen.desc())
    return [
        Device(id=row.id, label=row.label, added=row.added, seen=row.seen, push=bool(row.push))
        for row in db.execute(query)
    ]


def remove(
    db: sa.Connection, player: str, device: str, is_lost: bool, on: str | None = None
) -> str | None:
    """Remove a device. If it is lost, the keys that were made or used on it end too.

    Returns a new recovery key if the player's has ended. `on` is the device that will show the new
    key.
    """
    if not is_lost:
        links.part_from(db, device)
    ends_key = links.made_at(db, "recovery", device_id=device)
    if not db.execute(devices.delete().filter_by(id=device, player_id=player)).rowcount:
        raise Refusal(404, "no_device")
    revoke(db, [player])
    return make_recovery_key(db, player, on) if ends_key else None


def make_link(db: sa.Connection, player: str, device: str | None) -> str:
    links.void(db, "device", player_id=player)
    expires = database.now(db) + LINK_SECONDS
    return links.make(db, "device", player_id=player, device_id=device, expires=expires, uses=1)


def make_recovery_key(db: sa.Connection, player: str, device: str | None) -> str:
    links.void(db, "recovery", player_id=player)
    key = links.make(db, "recovery", player_id=player, device_id=device).upper()
    return "-".join(key[start : start + 4] for start in range(0, len(key), 4))
