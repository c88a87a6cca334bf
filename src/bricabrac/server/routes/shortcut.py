"""A short way in for moves and sockets. FastAPI's own way costs as much as all else in a move."""

import re
from contextlib import suppress

from fastapi import FastAPI, WebSocket
from pydantic import ValidationError
from starlette.types import Receive, Scope, Send

from bricabrac.errors import BricabracError
from bricabrac.server.guard import answer, receiving_again
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes import bodies, live, play
from bricabrac.server.routes.calls import bearer_of, identify

_PATHS = re.compile(r"/api/tables/(\w+)/(moves|live)")
_JSON = b"content-type", b"application/json"


class Shortcut:
    """It calls the routes' own functions, and leaves all that is unusual to FastAPI."""

    def __init__(self, api: FastAPI) -> None:
        self._api = api

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["app"] = self._api
        found = _PATHS.fullmatch(scope.get("path", ""))
        if found and found[2] == "live" and scope["type"] == "websocket":
            return await live.live(WebSocket(scope, receive, send), found[1])
        if found and (found[2], scope.get("method")) == ("moves", "POST"):
            message, body = await receive(), None  # the guard has made it whole
            with suppress(ValidationError):
                body = bodies.Moves.model_validate_json(message["body"])
            if body and _JSON in scope["headers"]:
                try:
                    caller = await identify(scope, found[1], bearer_of(scope))
                    response = await play.move(found[1], body, caller)
                except (Refusal, BricabracError) as error:
                    response = answer(error)
                return await response(scope, receive, send)
            receive = receiving_again(message, receive)
        return await self._api(scope, receive, send)
