"""Who is calling, and whether they may be here at all. What a seat may do, its table decides."""

import time
from typing import NamedTuple

import sqlalchemy as sa

from bricabrac.server.keys import digest
from bricabrac.server.players import clubs, deals, owners
from bricabrac.server.players.devices import Who, who_has
from bricabrac.server.refusal import Refusal
from bricabrac.server.storage.schema import players
from bricabrac.server.storage.store import Store
from bricabrac.server.tables.table import Table


class Identity(NamedTuple):
    who: Who | None = None
    token: str | None = None  # its digest
    lender: str | None = None  # the player from whose private link that token is

    @property
    def player(self) -> str | None:
        return self.who.player if self.who else None


async def recognise(store: Store, cookie: str | None, token: str | None) -> Identity:
    """A program's token needs no look at the database."""
    if not cookie and not (token and token.startswith((owners.OWN, owners.LENT))):
        return Identity(token=None if token is None else digest(token))
    return await store.ask(_recognise, cookie, token)


def _recognise(db: sa.Connection, cookie: str | None, token: str | None) -> Identity:
    who = who_has(db, cookie)
    return Identity(who) if token is None else Identity(who, *owners.resolve(db, who, token))


async def admit(store: Store, caller: Identity, table: Table | None, closed: bool) -> None:
    """To a table, or with None to the rest of the server."""
    if closed and not (caller.who and caller.who.invited):
        lender = _lender_at(caller, table)
        if not lender or not await store.ask(_is_invited, lender):
            raise Refusal(403, "closed")
    if table and (table.club or (table.hides and table.find(caller.token) is None)):
        await store.ask(_admit_to_table, caller, table)


def _lender_at(caller: Identity, table: Table | None) -> str | None:
    """A private link opens its own tables, and nothing else of its lender's."""
    return caller.lender if table and table.find(caller.token) is not None else None


def _is_invited(db: sa.Connection, player: str) -> bool:
    return bool(db.scalar(sa.select(players.c.invited).where(players.c.id == player)))


def _admit_to_table(db: sa.Connection, caller: Identity, table: Table) -> None:
    if table.club and not clubs.is_member(
        db, table.club, _lender_at(caller, table) or caller.player
    ):
        raise Refusal(404, "no_table")
    if not table.hides or table.find(caller.token) is not None:
        return
    tried = [deals.first_try(db, term.id, caller.player) for term in table.hides]
    if any(first and first.is_over for first in tried) or owners.held_at(
        db, caller.player, table.id
    ):
        return
    for term, first in zip(table.hides, tried, strict=True):
        if first or term.until > time.time():
            raise Refusal(403, "deal_hidden", deal=term.id)
