"""What the page needs to know of the server."""

from functools import partial
from typing import Annotated, Literal, cast

from fastapi import APIRouter, Response
from pydantic import Field
from typing_extensions import TypedDict

from bricabrac.bots.ratings import ratings_of
from bricabrac.coach.first_game import has_first_game
from bricabrac.coach.puzzles import has_puzzles
from bricabrac.engine.contract import Rulebook
from bricabrac.formats.edition import EditionFacts
from bricabrac.games.registry import GAMES
from bricabrac.server.extras import Extras
from bricabrac.server.jobs.qr import qr_rows
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes import bodies
from bricabrac.server.routes.callers import Admitted
from bricabrac.server.routes.given import (
    TheCompiler,
    TheExtras,
    TheHub,
    TheLimits,
    TheQrCodes,
    TheSharedUrl,
    TheWork,
)
from bricabrac.server.routes.visits import as_json
from bricabrac.server.work import Lane

router = APIRouter(tags=["The server"])


class GameFacts(TypedDict):
    name: str
    title: str
    levels: list[str]
    ratings: Annotated[dict[str, int], Field(description="Of the levels that are measured.")]
    languages: list[str]
    has_coach: bool
    has_first_game: bool
    has_page: bool
    has_puzzles: bool
    editions: list[EditionFacts]
    constants: dict[str, int]


class About(TypedDict):
    games: list[GameFacts]
    shared_url: str | None


class Health(TypedDict):
    status: Literal["starting", "compiling", "ok"]
    search: Annotated[bool, Field(description="Whether every level and the coach are ready.")]
    compiled: Annotated[float | None, Field(description="While it compiles, from 0 to 1.")]
    tables_in_memory: int
    sockets: int


def facts_of(book: Rulebook, extras: Extras) -> GameFacts:
    editions = [book.edition.built_in(name).to_dict() for name in book.edition.built_in_names()]
    return {
        "name": book.name,
        "title": book.title,
        "levels": extras.levels_of(book),
        "ratings": ratings_of(book),
        "languages": sorted(file.stem for file in (book.folder / "locales").glob("*.json")),
        "has_coach": book.coach is not None,
        "has_first_game": has_first_game(book),
        "has_page": book.page is not None,
        "has_puzzles": has_puzzles(book),
        "editions": cast(list[EditionFacts], editions),
        "constants": dict(book.constants or {}),
    }


@router.get("/api/health")
async def health(hub: TheHub, compiler: TheCompiler, limits: TheLimits) -> Health:
    """200 while the database can be written, else 503."""
    await hub.store.check_health()
    if compiler.failure:
        raise Refusal(503, "stopping")
    compiling = compiler.had_to_compile and compiler.progress < 1
    return {
        "status": "ok" if compiler.is_playable else "compiling" if compiling else "starting",
        "search": compiler.progress == 1,
        "compiled": compiler.progress if compiling else None,
        "tables_in_memory": len(hub.rooms),
        "sockets": limits.sockets.total(),
    }


@router.get("/api/about")
async def about(_caller: Admitted, extras: TheExtras, shared_url: TheSharedUrl) -> About:
    """The games with their built-in editions, and the address that other devices can reach."""
    return {"games": [facts_of(book, extras) for book in GAMES.values()], "shared_url": shared_url}


@router.post("/api/qr", response_model=list[str])
async def qr_code(
    body: bodies.Link, caller: Admitted, work: TheWork, codes: TheQrCodes
) -> Response:
    """A link as a QR code: rows of 0 and 1. It is posted so that it stays out of logs."""
    if len(body.text.encode()) > 1000:
        raise Refusal(413, "too_large", n=1)

    async def make() -> bytes:
        rows = await work.run(Lane.PYTHON, partial(qr_rows, body.text), caller.share("qr"))
        return rows.encode()

    return as_json(await codes.get(body.text, make))
