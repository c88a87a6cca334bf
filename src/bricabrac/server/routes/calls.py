"""What the routes share: who is calling, and how a table is answered."""

from collections.abc import Callable, Sequence
from typing import Annotated, NamedTuple

from fastapi import Depends, Request, Response
from fastapi.security import HTTPBearer
from starlette.types import Scope

from bricabrac.engine.match import Draws
from bricabrac.server.guard import address_of, header_of
from bricabrac.server.jobs.shares import Asker
from bricabrac.server.keys import digest, new_id
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes.state_json import state_json
from bricabrac.server.services import Services
from bricabrac.server.tables.entries import Entry
from bricabrac.server.tables.presence import guest
from bricabrac.server.tables.seating import arrive
from bricabrac.server.tables.table import Table


class Caller(NamedTuple):
    services: Services
    address: str
    token: str | None  # its digest

    @property
    def draws(self) -> Draws:
        return self.services.draws

    def seat_at(self, table: Table) -> int:
        seat = table.seat_of(self.token)
        returned = self.services.presence.count_request(guest(table.id, self.token or ""))
        if room := self.services.hub.rooms.get(table.id):
            room.address = self.address
            if returned:
                room.show()
        return seat

    async def look_at(self, id: str, glance: bool = False) -> Table:
        """The table as it is now. A caller with a token must have a seat there."""
        table = (await self.services.hub.room(id, fresh=True)).table
        if self.token and glance:
            table.seat_of(self.token)
        elif self.token and self.seat_at(table) in table.awaited:
            return await self.services.hub.change(id, lambda now: arrive(now, self.token))
        return table

    def asker_at(self, table: Table) -> Asker:
        """For a table that `look_at` has given, and so has checked the token for."""
        return Asker(self.address, table.id, self.token)

    async def open(self, entries: Sequence[Entry]) -> Table:
        hub = self.services.hub
        return await hub.open(*await hub.build(new_id(), entries), self.address)

    async def change(self, id: str, decide: Callable[[Table], Sequence[Entry]]) -> Response:
        return self.answer(await self.services.hub.change(id, decide))

    def answer(self, table: Table) -> Response:
        return as_json(state_json(self.services, table, table.find(self.token)))


def as_json(text: bytes | str) -> Response:
    return Response(text, media_type="application/json")


async def identify(scope: Scope) -> Caller:
    services: Services = scope["app"].state.services
    await services.wait_until_ready()
    header = header_of(scope, b"authorization")
    scheme, _, token = (header or "").partition(" ")
    if header is not None and (scheme.lower() != "bearer" or not token.strip()):
        raise Refusal(401, "bad_token")
    return Caller(services, address_of(scope), digest(token.strip()) if header else None)


class _Identify(HTTPBearer):
    async def __call__(self, request: Request) -> Caller:  # type: ignore[override]
        return await identify(request.scope)


Call = Annotated[Caller, Depends(_Identify(scheme_name="token"))]
