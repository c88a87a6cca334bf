"""A seat that a caller is about to take."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from bricabrac.server.keys import Digest, derive, digest_of, new_id
from bricabrac.server.players import owners
from bricabrac.server.players.access import Caller
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes.state import Seated
from bricabrac.server.storage.writes import Conflict, Statement
from bricabrac.server.tables.entries import Entry
from bricabrac.server.tables.hub import Hub
from bricabrac.server.tables.seating import new_token
from bricabrac.server.tables.table import Table


class Claim(NamedTuple):
    address: str  # the caller's
    table: str
    token: str  # the token that the caller will get
    digest: Digest
    also: Sequence[Statement] = ()

    @classmethod
    def of(cls, caller: Caller, table: str | None = None, key: str | None = None) -> Self:
        """A claim to a seat at `table`, or at a new table.

        A player's token is no secret, and works only beside the cookie. So a device that is removed
        keeps no way into the seat.
        """
        table = table or new_id()
        if caller.player is None:
            token = new_token(table, key)
            return cls(caller.address, table, token, digest_of(token))
        digest = Digest(derive(key or new_id(), table, caller.player.id))
        owned = owners.claim(caller.player.id, table, digest)
        return cls(caller.address, table, owners.OWN + digest, digest, [owned])

    def seated_at(self, table: Table) -> Seated:
        return {"table": table.id, "seat": table.seat_of(self.digest), "token": self.token}

    async def open(self, hub: Hub, entries: Sequence[Entry], *also: Statement) -> Seated:
        """Open the new table that has this seat."""
        write, table = await hub.build(self.table, entries, [*self.also, *also])
        try:
            return self.seated_at(await hub.open(write, table, self.address))
        except Conflict:
            raise Refusal(503, "busy") from None
