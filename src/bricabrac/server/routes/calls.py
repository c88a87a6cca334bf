"""What the routes share: who is calling, and how a table is answered."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Annotated, NamedTuple, TypeVar

from fastapi import Depends, Path, Request, Response
from fastapi.security import HTTPBearer
from starlette.types import Scope

from bricabrac.engine.match import Draws
from bricabrac.server.guard import address_of, header_of
from bricabrac.server.jobs.shares import Asker
from bricabrac.server.keys import derive, digest, new_id
from bricabrac.server.players import owners
from bricabrac.server.players.access import Identity, admit, recognise
from bricabrac.server.players.devices import Who
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes.cookie import read_cookie
from bricabrac.server.routes.state import Seated
from bricabrac.server.routes.state_json import state_json
from bricabrac.server.services import Services
from bricabrac.server.storage.store import Store
from bricabrac.server.storage.writes import Conflict, Statement
from bricabrac.server.tables.entries import Entry
from bricabrac.server.tables.presence import guest
from bricabrac.server.tables.seating import arrive, new_token
from bricabrac.server.tables.table import Table

T = TypeVar("T")
Id = Annotated[str, Path(pattern=r"^[A-Za-z0-9_-]{1,100}$")]


class Claim(NamedTuple):
    """A seat that is about to be taken."""

    table: str
    token: str  # as the caller gets it
    digest: str
    also: Sequence[Statement]

    def seated_at(self, table: Table) -> Seated:
        return {"table": table.id, "seat": table.seat_of(self.digest), "token": self.token}


class Caller(NamedTuple):
    services: Services
    address: str
    identity: Identity
    cookie: str | None

    @property
    def token(self) -> str | None:
        """Its digest."""
        return self.identity.token

    @property
    def player(self) -> str | None:
        return self.identity.player

    @property
    def who(self) -> Who:
        if self.identity.who is None:
            raise Refusal(401, "no_player")
        return self.identity.who

    @property
    def store(self) -> Store:
        return self.services.store

    @property
    def draws(self) -> Draws:
        return self.services.draws

    def seat_at(self, table: Table) -> int:
        seat = table.seat_of(self.token)
        returned = self.services.presence.count_request(guest(table.id, self.token or ""))
        if room := self.services.hub.rooms.get(table.id):
            room.address = self.address
            if returned:
                room.show_soon()
        return seat

    async def look_at(self, id: str, glance: bool = False) -> Table:
        """The table as it is now. A caller with a token must have a seat there."""
        table = (await self.services.hub.room(id, fresh=True)).table
        if self.token and glance:
            table.seat_of(self.token)
        elif self.token and self.seat_at(table) in table.awaited:
            return await self.services.hub.change(id, lambda now: arrive(now, self.token))
        return table

    async def own_token(self, id: str) -> str:
        """Its digest, if that seat is the player's own and not lent."""
        self.seat_at(await self.look_at(id))
        held = await self.store.ask(owners.held_at, self.who.player, id)
        if not self.token or self.token not in held:
            raise Refusal(403, "not_own_seat")
        return self.token

    def asker_at(self, table: Table) -> Asker:
        """For a table that `look_at` has given, and so has checked the token for."""
        return Asker(self.address, table.id, self.token)

    def claim(self, table: str | None = None, key: str | None = None) -> Claim:
        """At this table or a new one. A player's seat has no secret to outlast a device."""
        table = table or new_id()
        if self.player is None:
            token = new_token(table, key)
            return Claim(table, token, digest(token), ())
        mark = derive(key or new_id(), table, self.player)
        return Claim(table, owners.OWN + mark, mark, [owners.claim(self.player, table, mark)])

    async def open(self, claim: Claim, entries: Sequence[Entry], *also: Statement) -> Seated:
        hub = self.services.hub
        write, table = await hub.build(claim.table, entries, [*claim.also, *also])
        try:
            return claim.seated_at(await hub.open(write, table, self.address))
        except Conflict:
            raise Refusal(503, "busy") from None

    async def revoking(self, change: Awaitable[T]) -> T:
        """Make a change that ends a right. This process's sockets lose it before the answer."""
        outcome = await change
        with suppress(Refusal):  # the chores try again
            await self.services.heed_revocations()
        return outcome

    async def change(self, id: str, decide: Callable[[Table], Sequence[Entry]]) -> Response:
        return self.answer(await self.services.hub.change(id, decide))

    def answer(self, table: Table) -> Response:
        return as_json(state_json(self.services, table, table.find(self.token)))


def as_json(text: bytes | str) -> Response:
    return Response(text, media_type="application/json")


async def identify(
    scope: Scope, table: str | None, token: str | None, plays: bool = True, admitted: bool = True
) -> Caller:
    """Every request and socket passes here, so no route can forget who may see a table."""
    services: Services = scope["app"].state.services
    if plays:
        await services.wait_until_ready()
    cookie, closed = read_cookie(services, scope), services.config.closed
    identity = await recognise(services.store, cookie, token)
    if admitted:
        try:
            found = None if table is None else (await services.hub.room(table)).table
        except Refusal:
            await admit(services.store, identity, None, closed)
            raise
        await admit(services.store, identity, found, closed)
    return Caller(services, address_of(scope), identity, cookie)


def bearer_of(scope: Scope) -> str | None:
    header = header_of(scope, b"authorization")
    scheme, _, token = (header or "").partition(" ")
    if header is not None and (scheme.lower() != "bearer" or not token.strip()):
        raise Refusal(401, "bad_token")
    return token.strip() or None


class _Identify(HTTPBearer):
    async def __call__(self, request: Request) -> Caller:  # type: ignore[override]
        scope = request.scope
        return await identify(scope, request.path_params.get("table"), bearer_of(scope))


async def _visit(request: Request) -> Caller:
    return await identify(request.scope, None, None, plays=False)


async def _knock(request: Request) -> Caller:
    return await identify(request.scope, None, None, plays=False, admitted=False)


Call = Annotated[Caller, Depends(_Identify(scheme_name="token"))]
Visit = Annotated[Caller, Depends(_visit)]  # needs no rules, and so does not wait for the compiler
Knock = Annotated[Caller, Depends(_knock)]  # and is heard even by a closed server
