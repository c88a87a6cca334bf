"""The cookie that identifies a player's device."""

from collections.abc import Iterable
from urllib.parse import urlsplit

from starlette.requests import cookie_parser
from starlette.responses import Response
from starlette.types import Scope

from bricabrac.server.guard import header_of
from bricabrac.server.keys import digest_of

LIFETIME = 400 * 24 * 3600  # the most that browsers allow. Use renews the cookie
PAGE_HEADER = b"x-bricabrac"


class Cookie:
    def __init__(self, secret: str, public_url: str | None) -> None:
        self._name, self._public = f"bricabrac_{digest_of(secret)[:8]}", urlsplit(public_url or "")

    def read(self, scope: Scope) -> str | None:
        """The cookie's value, if it counts for this request.

        With any method but GET, it counts only beside `PAGE_HEADER`. No other site can make a
        browser send that header.
        """
        jar, changes = header_of(scope, b"cookie"), scope.get("method", "GET") != "GET"
        if not jar or (changes and header_of(scope, PAGE_HEADER) is None):
            return None
        return cookie_parser(jar).get(self._name)

    def given_in(self, headers: Iterable[tuple[bytes, bytes]]) -> list[str | None]:
        """The values to which an answer's headers set the cookie. None stands for deleting it."""
        lines = [line.decode() for name, line in headers if name == b"set-cookie"]
        return [cookie_parser(line).get(self._name) or None for line in lines]

    def set(self, scope: Scope, response: Response, key: str | None) -> None:
        """Set the cookie, or delete it if `key` is None.

        The cookie has no path, so it holds for the route's folder. That is /api, under whatever
        prefix a proxy adds.
        """
        host = urlsplit(f"//{header_of(scope, b'host')}").hostname  # a proxy may drop the port
        is_public = (self._public.scheme, self._public.hostname) == ("https", host)
        response.set_cookie(
            self._name,
            key or "",
            LIFETIME if key else 0,
            path=None,
            secure=scope["scheme"] == "https" or is_public,
            httponly=True,
            samesite="strict",
        )
