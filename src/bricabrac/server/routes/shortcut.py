"""A fast path for moves. FastAPI's routing and dependencies are a large part of a move's cost."""

import re
from contextlib import suppress

from fastapi import FastAPI, Request
from pydantic import ValidationError
from starlette.types import Receive, Scope, Send

from bricabrac.errors import BricabracError
from bricabrac.server.guard import answer, receiving_again
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes import bodies, play
from bricabrac.server.routes.callers import admit_to_play, bearer_of
from bricabrac.server.routes.given import (
    parts_of,
)
from bricabrac.server.routes.visits import visit_of

_PATHS = re.compile(r"/api/tables/(\w+)/moves")
_JSON = b"content-type", b"application/json"


class Shortcut:
    """Calls the move route's function directly. Any unusual request is left to FastAPI."""

    def __init__(self, api: FastAPI) -> None:
        self._api = api

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = _PATHS.fullmatch(scope.get("path", ""))
        if found and scope.get("method") == "POST":
            message, body = await receive(), None  # `Guard` has joined the body into one message
            with suppress(ValidationError):
                body = bodies.Moves.model_validate_json(message["body"])
            if body and _JSON in scope["headers"]:
                try:
                    caller = await admit_to_play(scope, found[1], bearer_of(scope))
                    visit = await visit_of(found[1], caller, Request(scope))
                    response = await play.move(body, visit, parts_of(scope).draws)
                except (Refusal, BricabracError) as error:
                    response = answer(error)
                return await response(scope, receive, send)
            receive = receiving_again(message, receive)
        return await self._api(scope, receive, send)
