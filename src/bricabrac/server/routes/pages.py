"""The page, at each of its addresses."""

from collections.abc import Callable
from functools import cache
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic_core import to_json

from bricabrac.coach.puzzles import has_puzzles
from bricabrac.errors import BricabracError
from bricabrac.games.registry import GAMES, find_game
from bricabrac.server.extras import Extras
from bricabrac.server.files import build, files
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes.given import (
    TheCompiler,
    TheConfig,
    TheExtras,
    TheHub,
    TheRecords,
)
from bricabrac.server.routes.guide import Tag
from bricabrac.server.routes.reference import render_reference
from bricabrac.server.routes.site import facts_of

router = APIRouter(tags=[Tag.SERVER])
# Takes the relative path to the site's root, and a status.
Page = Callable[[str, int], HTMLResponse]


async def _prepare_page(extras: TheExtras, records: TheRecords) -> Page:
    records.prepare()
    return lambda root, status: HTMLResponse(_markup(extras, root), status)


ThePage = Annotated[Page, Depends(_prepare_page)]


@cache
def _markup(extras: Extras, root: str) -> str:
    """Every address in the page is relative to its base, so a proxy may serve it under a path."""
    styles = [
        f'<link rel="stylesheet" href="v/BUILD/web/{address}" />'
        for address in files()
        if address.startswith("games/") and address.endswith(".css")
    ]
    facts = [facts_of(book, extras) for book in GAMES.values()]
    games = to_json(facts).decode().replace("<", r"\u003c")
    listing = f'<script type="application/json" id="games" data-build="{build()}">{games}</script>'
    page = files()["index.html"].content.decode().replace('<base href="./"', f'<base href="{root}"')
    page = page.replace("<!-- styles of the games -->", "".join(styles))
    return page.replace("BUILD", build()).replace("<!-- the games -->", listing)


@router.get("/", include_in_schema=False)
@router.get("/me", include_in_schema=False)
@router.get("/history", include_in_schema=False)
@router.get("/join", include_in_schema=False)
async def home(page: ThePage) -> HTMLResponse:
    return page("./", 200)


@router.get("/clubs/{id}", include_in_schema=False)
@router.get("/deals/{id}", include_in_schema=False)
@router.get("/ladder/{id}", include_in_schema=False)
@router.get("/editions/{id}", include_in_schema=False)
async def inner_page(page: ThePage) -> HTMLResponse:
    """Always 200. The cookie is sent only to /api, so this route cannot tell who is asking."""
    return page("../", 200)


@router.get("/sw.js", include_in_schema=False)
async def service_worker() -> Response:
    """Served at the root, since a service worker controls only the pages below its own address.

    The script carries the page that it shows when there is no network.
    """
    script, offline = files()["sw.js"], to_json(files()["offline.html"].content.decode())
    return Response(script.content.replace(b'"OFFLINE_PAGE"', offline), media_type=script.type)


@router.get("/t/{table}", response_class=HTMLResponse, summary="Open a table in a browser")
async def table_page(
    table: str, page: ThePage, hub: TheHub, compiler: TheCompiler, config: TheConfig
) -> HTMLResponse:
    """Gives the web page of a table, as HTML. This is the link to send to friends.

    The page offers a seat while one is free, and shows the game after that.

    Anyone may call this, even on a closed server.

    - 404 if there is no such table. A closed server does not tell, and answers 200.
    """
    try:
        if compiler.is_playable and not config.closed:
            await hub.room(table)
    except Refusal as refusal:
        return page("../", refusal.status)
    return page("../", 200)


@router.get("/puzzles/{game}", include_in_schema=False)
@router.get("/strategy/{game}", include_in_schema=False)
async def learn_page(game: str, page: ThePage) -> Response:
    try:
        book = find_game(game)
    except BricabracError:
        return page("../", 404)
    if book.name != game:
        return RedirectResponse(book.name)
    return page("../", 200 if has_puzzles(book) else 404)


@router.get("/puzzles", include_in_schema=False)
@router.get("/strategy", include_in_schema=False)
async def choose_a_game() -> RedirectResponse:
    return RedirectResponse("./")


@router.get("/docs", include_in_schema=False)
async def reference(request: Request) -> HTMLResponse:
    return HTMLResponse(render_reference(request.app.openapi()))
