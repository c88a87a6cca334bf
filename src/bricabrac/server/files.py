"""The page's files. They are known by their content, so that no cache outlasts an upgrade."""

import hashlib
import os
from functools import cache, lru_cache
from pathlib import Path

from starlette.datastructures import Headers
from starlette.responses import FileResponse, Response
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
    tags = [_tag(path, path.stat().st_mtime) for path in paths if path.suffix in FILE_TYPES]
    return hashlib.sha256("".join(tags).encode()).hexdigest()[:12]


@lru_cache(1024)
def _tag(path: Path, _changed: float) -> str:
    return f'"{hashlib.sha256(path.read_bytes()).hexdigest()[:24]}"'


class Files(StaticFiles):
    """Starlette goes by size and time, and some installers give every file the same time."""

    def file_response(
        self, full_path: PathLike, stat_result: os.stat_result, scope: Scope, status_code: int = 200
    ) -> Response:
        path = Path(full_path)
        headers = {"etag": _tag(path, stat_result.st_mtime)}
        response = FileResponse(
            path, status_code, headers, FILE_TYPES.get(path.suffix), stat_result=stat_result
        )
        del response.headers["last-modified"]
        if self.is_not_modified(response.headers, Headers(scope=scope)):
            return NotModifiedResponse(response.headers)
        return response
