"""The application: its routes, its files, and how it refuses."""

from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp

from bricabrac.errors import BricabracError
from bricabrac.server.files import Files, folders
from bricabrac.server.guard import Guard, answer
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes import (
    clubs,
    coach,
    deals,
    editions,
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
from bricabrac.server.routes.reference import Schema
from bricabrac.server.routes.shapes import more_shapes
from bricabrac.server.routes.shortcut import Shortcut
from bricabrac.server.services import Services

DESCRIPTION = """A seat's token goes in `Authorization: Bearer`;
without one the caller is a spectator. A player is known by the cookie from `POST /api/me`.
Every error has a `detail` that names the cause. The WebSocket `/api/tables/{table}/live` takes
`{"token": ...}` as its first message, and then sends the table's LiveState at every change."""


class Api(FastAPI):
    """The routes alone, which is enough to describe them."""

    def __init__(self) -> None:
        super().__init__(
            title="Bricabrac",
            description=DESCRIPTION,
            version=version("bricabrac"),
            docs_url=None,
            redoc_url=None,
            lifespan=lambda app: app.state.services.running(),
        )
        for routes in (
            play,
            lobby,
            coach,
            practice,
            puzzles,
            me,
            my_tables,
            push,
            clubs,
            deals,
            editions,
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


def create_app(services: Services) -> ASGIApp:
    app = Api()
    app.state.services = services
    for path, folder in folders().items():
        app.mount(path, GZipMiddleware(Files(directory=folder)))
    for error in (Refusal, BricabracError, RequestValidationError):
        app.add_exception_handler(error, _refuse)
    return Guard(Shortcut(app), services.config)


async def _refuse(_request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]  # never its input, which may be a secret
        where = "body" if first["type"] == "json_invalid" else first["loc"][:2][-1]
        error = BricabracError(f"{where}: {first['msg'].removeprefix('Value error, ')}")
    assert isinstance(error, Refusal | BricabracError)
    return answer(error)
