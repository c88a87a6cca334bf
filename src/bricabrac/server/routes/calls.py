"""What the routes share: who is calling, and how a table is answered."""

from typing import Annotated, Any, NamedTuple

from fastapi import Depends, Request, Response
from fastapi.security import HTTPBearer
from pydantic_core import to_json

from bricabrac.server.guard import address_of
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes.state import State, state_of
from bricabrac.server.services import Services
from bricabrac.server.tables.presence import guest
from bricabrac.server.tables.table import Table, digest

ANSWERS_STATE: dict[int | str, dict[str, Any]] = {200: {"model": State}}


class Caller(NamedTuple):
    services: Services
    address: str
    token: str | None  # its digest

    def seat_at(self, table: Table) -> int:
        seat = table.seat_of(self.token)
        self.services.presence.count(guest(table.id, self.token or ""))
        return seat

    async def look_at(self, id: str, glance: bool = False) -> Table:
        """The table as it is now. A caller with a token must have a seat there."""
        table = (await self.services.hub.room(id, fresh=True)).table
        if self.token and glance:
            table.seat_of(self.token)
        elif self.token:
            self.seat_at(table)
        return table

    def answer(self, table: Table) -> Response:
        return as_json(state_of(table, table.find(self.token)))


def as_json(data: object) -> Response:
    return Response(to_json(data), media_type="application/json")


class _Identify(HTTPBearer):
    async def __call__(self, request: Request) -> Caller:  # type: ignore[override]
        services: Services = request.app.state.services
        await services.ready.wait()
        header = request.headers.get("authorization")
        scheme, _, token = (header or "").partition(" ")
        if header is not None and (scheme.lower() != "bearer" or not token.strip()):
            raise Refusal(401, "bad_token")
        return Caller(
            services, address_of(request.scope), digest(token.strip()) if header else None
        )


Call = Annotated[Caller, Depends(_Identify(scheme_name="token"))]
