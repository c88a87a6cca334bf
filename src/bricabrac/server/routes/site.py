"""The page, and what it needs to know of the server."""

from functools import cache
from typing import Any

import segno
from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, JSONResponse

from bricabrac.games.registry import GAMES
from bricabrac.paths import WEB
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes import bodies
from bricabrac.server.routes.reference import render_reference
from bricabrac.server.services import Services

router = APIRouter(tags=["The server"])


@cache
def _page(root: str) -> str:
    """Every address in the page is relative to its base, so a proxy may serve it under a path."""
    return (
        (WEB / "index.html").read_text("utf-8").replace('<base href="./"', f'<base href="{root}"')
    )


@router.get("/", include_in_schema=False)
async def home() -> HTMLResponse:
    return HTMLResponse(_page("./"))


@router.get("/t/{table}", response_class=HTMLResponse)
async def table_page(table: str, request: Request) -> HTMLResponse:
    """The page: an invitation while seats are free, then the table."""
    services: Services = request.app.state.services
    try:
        if services.ready.is_set():
            await services.hub.room(table)
    except Refusal as refusal:
        return HTMLResponse(_page("../"), refusal.status)
    return HTMLResponse(_page("../"))


@router.get("/docs", include_in_schema=False)
async def reference(request: Request) -> HTMLResponse:
    return HTMLResponse(render_reference(request.app.openapi()))


@router.get("/api/health")
async def health(request: Request) -> JSONResponse:
    """200 while the database answers, else 503. `status` is `starting`, `compiling` or `ok`."""
    services: Services = request.app.state.services
    await services.store.read("", 0)
    waiting = "compiling" if services.first_start else "starting"
    return JSONResponse(
        {
            "status": "ok" if services.ready.is_set() else waiting,
            "search": services.can_search,
            "tables_in_memory": len(services.hub.rooms),
            "sockets": services.sockets.total(),
        }
    )


@router.get("/api/about")
async def about(request: Request) -> dict[str, Any]:
    """Each game's built-in editions, and the address that other devices can reach, if any."""
    editions = {
        name: [book.edition.built_in(e).to_dict() for e in book.edition.built_in_names()]
        for name, book in GAMES.items()
    }
    return {"editions": editions, "shared_url": request.app.state.services.shared_url}


@router.post("/api/qr")
def qr_code(body: bodies.Link) -> list[str]:
    """A link as a QR code: rows of 0 and 1. It is posted so that it stays out of logs."""
    if len(body.text.encode()) > 1000:
        raise Refusal(413, "too_large", n=1)
    return ["".join(map(str, row)) for row in segno.make_qr(body.text, error="m", mask=0).matrix]
