"""The cookie that tells a device."""

from starlette.requests import cookie_parser
from starlette.responses import Response
from starlette.types import Scope

from bricabrac.server.guard import header_of
from bricabrac.server.keys import digest
from bricabrac.server.services import Services

LIFETIME = 400 * 24 * 3600  # the most that browsers allow. It is renewed in use
PAGE_HEADER = b"x-bricabrac"


def _name(services: Services) -> str:
    return f"bricabrac_{digest(services.secrets.cookie)[:8]}"


def read_cookie(services: Services, scope: Scope) -> str | None:
    """To change anything it needs a header too, which no other site can make a browser send."""
    jar = header_of(scope, b"cookie")
    if not jar or (scope.get("method", "GET") != "GET" and header_of(scope, PAGE_HEADER) is None):
        return None
    return cookie_parser(jar).get(_name(services))


def set_cookie(services: Services, scope: Scope, response: Response, key: str | None) -> None:
    """With no path it holds for the route's folder: /api, wherever a proxy has put that."""
    public = f"https://{header_of(scope, b'host')}/"
    secure = scope["scheme"] == "https" or (services.config.public_url or "").startswith(public)
    lifetime = LIFETIME if key else 0
    response.set_cookie(
        _name(services),
        key or "",
        lifetime,
        path=None,
        secure=secure,
        httponly=True,
        samesite="strict",
    )
