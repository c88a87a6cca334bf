"""The page's files. They are known by their content, so that no cache outlasts an upgrade."""

import gzip
import hashlib
import os
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.staticfiles import NotModifiedResponse, PathLike, StaticFiles
from starlette.types import Scope

from bricabrac.games.registry import GAMES
from bricabrac.paths import WEB
from bricabrac.text.phrases import LOCALES

# Windows' registry may say otherwise, and with `nosniff` a browser would then refuse the file.
FILE_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


def folders() -> dict[str, Path]:
    """By address, the longer ones first."""
    texts = {f"/web/games/{name}/locales": book.folder / "locales" for name, book in GAMES.items()}
    pages = {f"/web/games/{name}": book.page for name, book in GAMES.items() if book.page}
    return texts | pages | {"/web/locales": LOCALES, "/web": WEB}


@cache
def build() -> str:
    """It changes with any file. An open page compares it with its own."""
    paths = sorted({path for folder in folders().values() for path in folder.rglob("*.*")})
    tags = [
        _content_of(path, path.stat().st_mtime).tag for path in paths if path.suffix in FILE_TYPES
    ]
    return hashlib.sha256("".join(tags).encode()).hexdigest()[:12]


class _Content(NamedTuple):
    tag: str
    plain: bytes
    packed: bytes


@lru_cache(512)
def _content_of(path: Path, _changed: float) -> _Content:
    data = path.read_bytes()
    return _Content(f'"{hashlib.sha256(data).hexdigest()[:24]}"', data, gzip.compress(data, 6))


class Files(StaticFiles):
    """Starlette goes by size and time, and some installers give every file the same time.

    A page has over a hundred files, so each is read and packed only once.
    """

    def file_response(
        self, full_path: PathLike, stat_result: os.stat_result, scope: Scope, status_code: int = 200
    ) -> Response:
        path, asked = Path(full_path), Headers(scope=scope)
        tag, body, packed = _content_of(path, stat_result.st_mtime)
        headers = {"etag": tag, "vary": "accept-encoding"}
        if self.is_not_modified(Headers(headers), asked):
            return NotModifiedResponse(Headers(headers))
        if "gzip" in asked.get("accept-encoding", ""):
            body, headers["content-encoding"] = packed, "gzip"
        return Response(body, status_code, headers, FILE_TYPES.get(path.suffix, "text/plain"))
