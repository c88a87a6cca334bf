"""What the page needs to know of the server."""

from functools import partial
from typing import Annotated, Literal, cast

from fastapi import APIRouter, Response
from pydantic import Field
from typing_extensions import TypedDict

from bricabrac.bots.climb import Rung, rungs_of
from bricabrac.bots.levels import LEVELS
from bricabrac.bots.ratings import ratings_of
from bricabrac.bots.rivals import rivals_near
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
    TheConfig,
    TheExtras,
    TheHub,
    TheLimits,
    TheQrCodes,
    TheSharedUrl,
    TheWork,
)
from bricabrac.server.routes.visits import as_json
from bricabrac.server.work import Lane
from bricabrac.text.phrases import phrase, say

router = APIRouter(tags=["The server"])


class RivalCard(TypedDict):
    id: Annotated[str, Field(description="It is allowed wherever a level is.")]
    name: str
    rating: int
    habit: Annotated[str, Field(description="In English.")]
    level: Annotated[str, Field(description="The level that it is made from.")]
    times: Annotated[float, Field(description="As often as that level, it shows its habit.")]


class GameFacts(TypedDict):
    name: str
    title: str
    levels: list[str]
    ratings: Annotated[dict[str, int], Field(description="Of the levels that are measured.")]
    rivals: list[RivalCard]
    rivals_near: Annotated[dict[str, list[str]], Field(description="By level, the nearest first.")]
    rungs: Annotated[list[Rung], Field(description="The tables of its ladder.")]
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

    closed: Annotated[bool, Field(description="To all but invited people.")]


class Health(TypedDict):
    status: Literal["starting", "compiling", "ok"]
    search: Annotated[bool, Field(description="Whether every level and the coach are ready.")]
    compiled: Annotated[float | None, Field(description="While it compiles, from 0 to 1.")]
    tables_in_memory: int
    sockets: int


def cards_of(book: Rulebook, extras: Extras) -> list[RivalCard]:
    return [
        RivalCard(
            id=rival.id,
            name=rival.name,
            rating=rival.rating,
            habit=say(phrase(f"{book.name}.rival.{rival.id}")),
            level=rival.plays_as.name,
            times=rival.times,
        )
        for rival in extras.rivals_of(book)
    ]


def facts_of(book: Rulebook, extras: Extras) -> GameFacts:
    editions = [book.edition.built_in(name).to_dict() for name in book.edition.built_in_names()]
    return {
        "name": book.name,
        "title": book.title,
        "levels": extras.levels_of(book),
        "ratings": ratings_of(book),
        "rivals": cards_of(book, extras),
        "rivals_near": {name: rivals_near(book, level) for name, level in LEVELS.items()},
        "rungs": [*rungs_of(book)],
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
async def about(
    _caller: Admitted, extras: TheExtras, shared_url: TheSharedUrl, config: TheConfig
) -> About:
    """The games with their built-in editions, and the address that other devices can reach."""
    games = [facts_of(book, extras) for book in GAMES.values()]
    return {"games": games, "shared_url": shared_url, "closed": config.closed}


@router.get("/api/rivals/{game}")
async def rivals(game: str, _caller: Admitted, extras: TheExtras) -> list[RivalCard]:
    """The bots that have a face and a habit, the weakest first."""
    if game not in GAMES:
        raise Refusal(404, "no_rivals")
    return cards_of(GAMES[game], extras)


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
