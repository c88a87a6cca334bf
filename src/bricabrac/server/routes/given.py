"""The parts that a route may ask for, as in `async def found(store: TheStore)`."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import Depends
from starlette.requests import HTTPConnection
from starlette.types import Scope

from bricabrac.engine.match import Draws
from bricabrac.server.clock import Clock
from bricabrac.server.config import Config
from bricabrac.server.extras import Extras
from bricabrac.server.jobs.coaching import Coaching
from bricabrac.server.jobs.compiler import Compiler
from bricabrac.server.jobs.push import Pusher
from bricabrac.server.jobs.records import Records
from bricabrac.server.jobs.reviews import Reviews
from bricabrac.server.jobs.revocations import Revocations
from bricabrac.server.limits import Limits
from bricabrac.server.once import Answers
from bricabrac.server.parts import Parts
from bricabrac.server.routes.cookie import Cookie
from bricabrac.server.routes.state_json import States
from bricabrac.server.storage.own_secrets import Secrets
from bricabrac.server.storage.store import Store
from bricabrac.server.tables.hub import Hub
from bricabrac.server.tables.presence import Presence
from bricabrac.server.work import Work


def parts_of(scope: Scope) -> Parts:
    parts: Parts = scope["parts"]
    return parts


def _part(pick: Callable[[Parts], object]) -> Any:
    async def give(connection: HTTPConnection) -> object:
        return pick(parts_of(connection.scope))

    return Depends(give)


TheClock = Annotated[Clock, _part(lambda parts: parts.clock)]
TheCoaching = Annotated[Coaching, _part(lambda parts: parts.coaching)]
TheCompiler = Annotated[Compiler, _part(lambda parts: parts.compiler)]
TheConfig = Annotated[Config, _part(lambda parts: parts.config)]
TheCookie = Annotated[Cookie, _part(lambda parts: parts.cookie)]
TheDraws = Annotated[Draws, _part(lambda parts: parts.draws)]
TheHub = Annotated[Hub, _part(lambda parts: parts.hub)]
TheLimits = Annotated[Limits, _part(lambda parts: parts.limits)]
TheExtras = Annotated[Extras, _part(lambda parts: parts.extras)]
ThePresence = Annotated[Presence, _part(lambda parts: parts.presence)]
ThePusher = Annotated[Pusher, _part(lambda parts: parts.pusher)]
TheRecords = Annotated[Records, _part(lambda parts: parts.records)]
TheReviews = Annotated[Reviews, _part(lambda parts: parts.reviews)]
TheRevocations = Annotated[Revocations, _part(lambda parts: parts.revocations)]
TheSecrets = Annotated[Secrets, _part(lambda parts: parts.secrets)]
TheStates = Annotated[States, _part(lambda parts: parts.states)]
TheStore = Annotated[Store, _part(lambda parts: parts.store)]
TheWork = Annotated[Work, _part(lambda parts: parts.work)]
TheQrCodes = Annotated[Answers, _part(lambda parts: parts.qr_codes)]
TheSharedUrl = Annotated[str | None, _part(lambda parts: parts.shared_url)]
