"""Who is calling, and whether they may use the server or see a table.

What a seat may do is decided by its table.
"""

from collections.abc import Hashable
from typing import NamedTuple

import sqlalchemy as sa

from bricabrac.server.fair_shares import Share
from bricabrac.server.keys import Digest, digest_of
from bricabrac.server.players import owners, sight
from bricabrac.server.players.devices import Player, player_with
from bricabrac.server.players.seat_keys import NO_SEAT, SeatLink, link_at
from bricabrac.server.refusal import Refusal
from bricabrac.server.storage.schema import players
from bricabrac.server.storage.store import Store
from bricabrac.server.tables.table import Table


class Caller(NamedTuple):
    """Whoever has sent a request or opened a socket: a cookie's player, or a key's bearer."""

    address: str
    cookie: str | None = None
    player: Player | None = None  # the cookie's player
    token: str | None = None  # a seat's key, or `own.` and the digest of the player's seat
    digest: Digest | None = None  # of the token's seat. A bad token has a digest that no seat has
    link: SeatLink | None = None  # if the key is a private link's, or a screen's

    @property
    def player_id(self) -> str | None:
        return self.player.id if self.player else None

    @property
    def lender(self) -> str | None:
        """The player who made the private link. Its bearer has their rights at this table."""
        return self.link.maker if self.link else None

    @property
    def is_screen(self) -> bool:
        return self.link is not None and self.link.digest == NO_SEAT

    def require_player(self) -> Player:
        if self.player is None:
            raise Refusal(401, "no_player")
        return self.player

    def share(self, kind: str, table: str = "") -> Share:
        """The caller's place in a `FairQueue`. Give a table only if the token was checked there."""
        return self.address, kind, table, self.digest if table else None

    def allowance(self, table: str = "") -> Hashable:
        """The key for a rate limit. Many people may share an address, so a seat has its own."""
        return (table, self.digest) if table and self.digest else self.address


async def recognise(
    store: Store, address: str, cookie: str | None, token: str | None, table: Table | None
) -> Caller:
    """Find out who is calling. A token counts only at a table.

    A seat's first key, sent without a cookie, is recognised without reading the database.
    """
    caller = Caller(address, cookie)
    if table and token is not None:
        caller = caller._replace(token=token, digest=digest_of(token))
    if cookie or (table and caller.digest and table.find(caller.digest) is None):
        return await store.ask(_recognise, caller, table)
    return caller


def _recognise(db: sa.Connection, caller: Caller, table: Table | None) -> Caller:
    caller = caller._replace(player=player_with(db, caller.cookie))
    if not table or caller.token is None or table.find(caller.digest) is not None:
        return caller
    if caller.token.startswith(owners.OWN):
        named = Digest(caller.token.removeprefix(owners.OWN))
        is_theirs = named in owners.held_at(db, caller.player_id, table.id)
        return caller._replace(digest=named) if is_theirs else caller
    link = link_at(db, table.id, caller.token)
    return caller._replace(digest=link.digest or None, link=link) if link else caller


async def admit(store: Store, caller: Caller, table: Table | None, closed: bool) -> None:
    """Refuse a caller who may not use this server, or who may not see the table if one is given."""
    if closed and not (caller.player and caller.player.invited):
        lender = caller.lender
        if not lender or not await store.ask(_is_invited, lender):
            raise Refusal(403, "closed")
    has_key = table is not None and table.find(caller.digest) is not None
    if table and (table.club or (table.hides and not has_key)):
        await store.ask(sight.check, table.id, caller.lender or caller.player_id, has_key)


def _is_invited(db: sa.Connection, player: str) -> bool:
    return bool(db.scalar(sa.select(players.c.invited).where(players.c.id == player)))
