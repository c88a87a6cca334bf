"""A caller at the table that a route's address names."""

from collections.abc import Callable, Sequence
from typing import Annotated, NamedTuple

from fastapi import Depends, Request, Response

from bricabrac.server.keys import Digest
from bricabrac.server.players import owners
from bricabrac.server.players.access import Caller
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes.callers import Playing
from bricabrac.server.routes.given import TheLimits, parts_of
from bricabrac.server.routes.state_json import States
from bricabrac.server.tables.entries import Entry
from bricabrac.server.tables.hub import Hub
from bricabrac.server.tables.presence import Presence, guest
from bricabrac.server.tables.seating import arrive
from bricabrac.server.tables.table import Table


class Visit(NamedTuple):
    id: str  # of the table
    caller: Caller
    hub: Hub
    presence: Presence
    states: States

    def seat_at(self, table: Table) -> int:
        """The caller's seat. Calling this marks the seat as present."""
        seat = table.seat_of(self.caller.digest)
        returned = self.presence.count_request(guest(table.id, self.caller.digest or ""))
        if room := self.hub.rooms.get(table.id):
            room.address = self.caller.address
            if returned:
                room.show_soon()
        return seat

    async def look(self, glance: bool = False) -> Table:
        """The table as it is now. A caller with a token must have a seat there."""
        table, digest = (await self.hub.room(self.id, fresh=True)).table, self.caller.digest
        if digest and glance:
            table.seat_of(digest)
        elif digest and self.seat_at(table) in table.awaited:
            return await self.hub.change(self.id, lambda now: arrive(now, digest))
        return table

    async def own_digest(self) -> Digest:
        """The digest of the caller's seat. Refuses unless the cookie's player owns that seat."""
        self.seat_at(await self.look())
        held = await self.hub.store.ask(owners.held_at, self.caller.require_player().id, self.id)
        if not self.caller.digest or self.caller.digest not in held:
            raise Refusal(403, "not_own_seat")
        return self.caller.digest

    async def change(self, decide: Callable[[Table], Sequence[Entry]]) -> Response:
        return self.answer(await self.hub.change(self.id, decide))

    def answer(self, table: Table) -> Response:
        return as_json(self.states.of(table, table.find(self.caller.digest)))


def as_json(text: bytes | str) -> Response:
    return Response(text, media_type="application/json")


async def visit_of(table: str, caller: Playing, request: Request) -> Visit:
    parts = parts_of(request.scope)
    return Visit(table, caller, parts.hub, parts.presence, parts.states)


AtTable = Annotated[Visit, Depends(visit_of)]


async def _count_message(visit: AtTable, limits: TheLimits) -> Visit:
    limits.address_messages.spend(visit.caller.address)
    return visit


# Like `AtTable`, with a rate limit. It is for a request that stores something without bringing the
# game nearer to its end, such as chat.
Talking = Annotated[Visit, Depends(_count_message)]
