"""The page's files. They are read once, so that a server never mixes two versions of them.

The page asks for them under `v/BUILD/web`. Any change to a file gives another `BUILD`, so a browser
may cache those addresses for good. The same files are under `web`, at addresses that never change.
"""

import gzip
import hashlib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bricabrac.games.registry import GAMES
from bricabrac.paths import WEB
from bricabrac.text.phrases import LOCALES

FOR_GOOD = "public, max-age=31536000, immutable"
# Not from `mimetypes`: Windows' registry may give a wrong type, which a browser would refuse
# because of `nosniff`.
FILE_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}


@dataclass
class File:
    content: bytes
    type: str

    @cached_property
    def tag(self) -> str:
        return f'"{hashlib.sha256(self.content).hexdigest()[:24]}"'

    @cached_property
    def packed(self) -> bytes:
        return gzip.compress(self.content, 6)


def _folders() -> dict[str, Path]:
    texts = {f"games/{name}/locales": book.folder / "locales" for name, book in GAMES.items()}
    pages = {f"games/{name}": book.page for name, book in GAMES.items() if book.page}
    return {"": WEB, "locales": LOCALES} | pages | texts


@cache
def files() -> dict[str, File]:
    """The page's files, by their address below `web`."""
    return {
        Path(address, path.relative_to(folder)).as_posix(): File(
            path.read_bytes(), FILE_TYPES[path.suffix]
        )
        for address, folder in _folders().items()
        for path in sorted(folder.rglob("*"))
        if path.suffix in FILE_TYPES
    }


@cache
def build() -> str:
    tags = "".join(address + file.tag for address, file in files().items())
    return hashlib.sha256(tags.encode()).hexdigest()[:12]


async def _serve(request: Request) -> Response:
    """A page from before an upgrade asks for an old build. It gets the new file, not to be kept."""
    if not (file := files().get(request.path_params["address"])):
        raise HTTPException(404)
    body, headers = file.content, {"etag": file.tag, "vary": "accept-encoding"}
    if request.path_params.get("build") == build():
        headers["cache-control"] = FOR_GOOD
    if file.tag in request.headers.get("if-none-match", ""):
        return Response(None, 304, headers)
    if "gzip" in request.headers.get("accept-encoding", ""):
        body, headers["content-encoding"] = file.packed, "gzip"
    return Response(body, 200, headers, file.type)


ROUTES = [Route(f"{start}/web/{{address:path}}", _serve) for start in ("/v/{build}", "")]
