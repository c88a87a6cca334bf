"""Who is calling. Every request and socket passes here, so no route can forget who may see what."""

from typing import Annotated

from fastapi import Depends, Path, Request
from fastapi.security import HTTPBearer
from starlette.types import Scope

from bricabrac.server.guard import address_of, header_of
from bricabrac.server.players.access import Caller, admit, recognise
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes.given import parts_of
from bricabrac.server.tables.table import Table

Id = Annotated[str, Path(pattern=r"^[A-Za-z0-9_-]{1,100}$")]


async def _recognise(scope: Scope, token: str | None = None, table: Table | None = None) -> Caller:
    parts = parts_of(scope)
    return await recognise(parts.store, address_of(scope), parts.cookie.read(scope), token, table)


async def admit_to_play(
    scope: Scope, table: str | None, token: str | None, screens: bool = False
) -> Caller:
    """Identify the caller, and refuse them unless they may see the table.

    With no table, this checks only that they may use the server. A screen is refused unless
    `screens` is true.
    """
    parts = parts_of(scope)
    await parts.compiler.wait_until_playable()
    try:
        found = None if table is None else (await parts.hub.room(table)).table
    except Refusal:
        await admit(parts.store, await _recognise(scope), None, parts.config.closed)
        raise
    caller = await _recognise(scope, token, found)
    await admit(parts.store, caller, found, parts.config.closed)
    if caller.is_screen and not screens:
        raise Refusal(403, "screen_only")
    return caller


def bearer_of(scope: Scope) -> str | None:
    header = header_of(scope, b"authorization")
    scheme, _, token = (header or "").partition(" ")
    if header is not None and (scheme.lower() != "bearer" or not token.strip()):
        raise Refusal(401, "bad_token")
    return token.strip() or None


async def _anyone(request: Request) -> Caller:
    return await _recognise(request.scope)


async def _admitted(request: Request) -> Caller:
    parts, caller = parts_of(request.scope), await _recognise(request.scope)
    await admit(parts.store, caller, None, parts.config.closed)
    return caller


class _Playing(HTTPBearer):
    screens = False

    async def __call__(self, request: Request) -> Caller:  # type: ignore[override]
        scope, table = request.scope, request.path_params.get("table")
        return await admit_to_play(scope, table, bearer_of(scope), self.screens)


class _Watching(_Playing):
    screens = True


# Any caller, even on a closed server.
Anyone = Annotated[Caller, Depends(_anyone)]
# On a closed server, only an invited caller.
Admitted = Annotated[Caller, Depends(_admitted)]
# Like `Admitted`, but it also reads a seat's token, checks that the caller may see the route's
# table, and waits until the rules are compiled.
Playing = Annotated[Caller, Depends(_Playing(scheme_name="token"))]
# Like `Playing`, but a screen may call too.
Watching = Annotated[Caller, Depends(_Watching(scheme_name="token"))]
