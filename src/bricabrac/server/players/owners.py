"""Whose seats are whose.

A table knows a seat's owner only by a token's digest. The token that a player's page holds is no
secret: it names that digest, and counts only beside the cookie.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress

import sqlalchemy as sa

from bricabrac.server.keys import Digest, derive, digest_of
from bricabrac.server.players import links, ratings
from bricabrac.server.players.devices import Player
from bricabrac.server.refusal import Refusal
from bricabrac.server.storage.revocations import revoke
from bricabrac.server.storage.schema import owners, seats, tables
from bricabrac.server.storage.writes import MARK_FOR_COUNTING, Statement

OWN, LENT = "own.", "link."
_CLAIM = sa.text(
    "INSERT INTO owners (token, player_id, table_id) VALUES (:token, :player, :table) "
    "ON CONFLICT DO NOTHING"
)


def claim(player: str, table: str, digest: Digest) -> Statement:
    return _CLAIM, {"token": digest, "player": player, "table": table}


def owner_of(db: sa.Connection, digest: Digest) -> str | None:
    owner: str | None = db.scalar(sa.select(owners.c.player_id).where(owners.c.digest == digest))
    return owner


def held_at(db: sa.Connection, player: str | None, table: str) -> Sequence[Digest]:
    """The digests of a player's seats at a table."""
    query = sa.select(seats.c.digest, seats.c.player_id).filter_by(table_id=table)
    return [digest for digest, owner in db.execute(query) if player and owner == player]


def resolve(db: sa.Connection, player: Player | None, token: str) -> tuple[Digest, str | None]:
    """A token's digest, and the player who has lent it, if one has."""
    if token.startswith(LENT):
        with suppress(Refusal):
            link = links.find(db, token, "seat")
            return Digest(link.token or ""), link.player_id
    elif not token.startswith(OWN):
        return digest_of(token), None
    elif (
        player
        and token[len(OWN) :].isalnum()
        and owner_of(db, Digest(token[len(OWN) :])) == player.id
    ):
        return Digest(token[len(OWN) :]), None
    raise Refusal(401, "bad_token")


def resolve_loose(db: sa.Connection, tokens: Iterable[str]) -> dict[Digest, str]:
    """By their digests, those of a browser's tokens that hold without its cookie."""
    found = {}
    for token in tokens:
        with suppress(Refusal):
            found[resolve(db, None, token)[0]] = token
    return found


def lend(db: sa.Connection, player: Player, cookie: str, digest: Digest) -> str:
    """A token for a private link. It holds for as long as this device does."""
    key = LENT + derive(cookie, player.id, digest)
    return links.make(db, "seat", key, player_id=player.id, device_id=player.device, token=digest)


def adopt(db: sa.Connection, player: str, tokens: Iterable[str]) -> dict[str, str]:
    """Give the player the seats that are nobody's. Returns the new tokens of all their own."""
    renamed, adopted = {}, []
    for digest, as_given in resolve_loose(db, tokens).items():
        first = sa.select(tables.c.id).join(seats).where(seats.c.digest == digest)
        owner, table = owner_of(db, digest), db.scalar(first.order_by(tables.c.number).limit(1))
        if table and not owner:
            db.execute(owners.insert().values(digest=digest, player_id=player, table_id=table))
            adopted.append(digest)
        if table and owner in (None, player):
            renamed[as_given] = OWN + digest
    if adopted:
        db.execute(seats.update().where(seats.c.digest.in_(adopted)).values(player_id=player))
        theirs = sa.select(seats.c.table_id).where(seats.c.digest.in_(adopted))
        db.execute(MARK_FOR_COUNTING.where(tables.c.id.in_(theirs)))
        ratings.rebuild(db, player)
    return renamed


def release(db: sa.Connection, player: str, digest: Digest) -> None:
    """The next player to open its private link adopts the seat."""
    theirs = sa.select(tables.c.id).join(seats).where(seats.c.digest == digest)
    if db.scalar(theirs.where(tables.c.club.is_not(None) | tables.c.deal.is_not(None)).limit(1)):
        raise Refusal(409, "seat_is_bound")
    if db.execute(owners.delete().filter_by(digest=digest, player_id=player)).rowcount:
        db.execute(seats.update().where(seats.c.digest == digest).values(player_id=None))
        ratings.rebuild(db, player)
        revoke(db, [player])
