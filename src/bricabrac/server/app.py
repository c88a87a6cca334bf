"""The application: its routes, its files, and how it refuses."""

from contextlib import ExitStack
from functools import cache
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.routing import Router
from starlette.types import Receive, Scope, Send

from bricabrac.bots.players import built_in_bot
from bricabrac.engine.game import unpredictable
from bricabrac.engine.match import Draws
from bricabrac.errors import BricabracError
from bricabrac.server import files
from bricabrac.server.chores import running
from bricabrac.server.clock import Clock
from bricabrac.server.config import Config
from bricabrac.server.extras import Extras
from bricabrac.server.guard import Guard, answer
from bricabrac.server.jobs.choosing import MakeBot
from bricabrac.server.parts import Parts
from bricabrac.server.refusal import Refusal, refusal_of_field
from bricabrac.server.routes import (
    climbing,
    club_results,
    clubs,
    coach,
    deals,
    editions,
    endings,
    evenings,
    live,
    lobby,
    me,
    my_tables,
    pages,
    play,
    practice,
    push,
    puzzles,
    site,
)
from bricabrac.server.routes.guide import GROUPS, INTRODUCTION
from bricabrac.server.routes.reference import Schema
from bricabrac.server.routes.repeats import Repeats
from bricabrac.server.routes.shapes import more_shapes
from bricabrac.server.routes.shortcut import Shortcut
from bricabrac.server.storage import database, sqlite
from bricabrac.server.storage.backfill import backfill
from bricabrac.server.tables.loading import summarise


class Api(FastAPI):
    """The routes alone, which is enough to describe them."""

    def __init__(self) -> None:
        super().__init__(
            title="Bricabrac",
            description=INTRODUCTION,
            openapi_tags=[{"name": tag, "description": text} for tag, text in GROUPS.items()],
            version=version("bricabrac"),
            docs_url=None,
            redoc_url=None,
        )
        for routes in (
            lobby,
            play,
            endings,
            coach,
            practice,
            puzzles,
            me,
            my_tables,
            push,
            climbing,
            clubs,
            club_results,
            deals,
            editions,
            evenings,
            live,
            pages,
            site,
        ):
            self.include_router(routes.router)

    def openapi(self) -> Schema:
        if not self.openapi_schema:
            components = super().openapi()["components"]
            components["schemas"] = more_shapes() | components["schemas"]
        return super().openapi()


@cache
def api() -> Api:
    """The routes, which all servers in a process share. Each request carries its server's parts."""
    routes = Api()
    routes.routes[:0] = files.ROUTES  # first, since a first visit asks for over a hundred files
    files.build()  # reads all the files, so that no request has to
    for error in (Refusal, BricabracError, RequestValidationError):
        routes.add_exception_handler(error, _refuse)
    return routes


class App:
    def __init__(self, parts: Parts, claim: ExitStack) -> None:
        self.parts, self._claim = parts, claim
        self._app = Guard(Repeats(Shortcut(api())), parts.config, parts.limits.requests)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["parts"] = self.parts
        if scope["type"] != "lifespan":
            return await self._app(scope, receive, send)
        with self._claim:
            return await Router(lifespan=lambda _: running(self.parts))(scope, receive, send)


def create_app(
    config: Config,
    *,
    extras: Extras | None = None,
    clock: Clock | None = None,
    draws: Draws = unpredictable,
    bots: MakeBot = built_in_bot,
    shared_url: str | None = None,
) -> App:
    """Open the database, and make a server on it.

    `shared_url` is the address at which other devices can reach the server.
    """
    clock = clock or Clock()
    with sqlite.claim(database.parse_url(config.database)) as claim:
        engine = database.connect(config.database, clock)
        with database.opening(engine.url):
            backfill(engine, summarise)
            parts = Parts(config, engine, extras or Extras(), clock, draws, bots, shared_url)
        return App(parts, claim.pop_all())


async def _refuse(_request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        error = refusal_of_field(error.errors()[0])
    assert isinstance(error, Refusal | BricabracError)
    return answer(error)
