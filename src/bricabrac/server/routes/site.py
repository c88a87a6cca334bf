"""What the page needs to know of the server."""

from functools import partial
from typing import Literal, cast

from fastapi import APIRouter, Request, Response
from typing_extensions import TypedDict

from bricabrac.coach.first_game import has_first_game
from bricabrac.coach.puzzles import has_puzzles
from bricabrac.engine.contract import Rulebook
from bricabrac.formats.edition import EditionFacts
from bricabrac.games.registry import GAMES
from bricabrac.server.jobs.qr import qr_rows
from bricabrac.server.jobs.shares import Asker
from bricabrac.server.offers import Offers
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes import bodies
from bricabrac.server.routes.calls import Visit, as_json
from bricabrac.server.services import Services

router = APIRouter(tags=["The server"])


class GameFacts(TypedDict):
    name: str
    title: str
    levels: list[str]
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
    search: bool
    tables_in_memory: int
    sockets: int


def facts_of(book: Rulebook, offers: Offers) -> GameFacts:
    editions = [book.edition.built_in(name).to_dict() for name in book.edition.built_in_names()]
    return {
        "name": book.name,
        "title": book.title,
        "levels": offers.levels_of(book),
        "languages": sorted(file.stem for file in (book.folder / "locales").glob("*.json")),
        "has_coach": book.coach is not None,
        "has_first_game": has_first_game(book),
        "has_page": book.page is not None,
        "has_puzzles": has_puzzles(book),
        "editions": cast(list[EditionFacts], editions),
        "constants": dict(book.constants or {}),
    }


@router.get("/api/health")
async def health(request: Request) -> Health:
    """200 while the database answers, else 503."""
    services: Services = request.app.state.services
    await services.store.read("", 0)
    if services.failure:
        raise Refusal(503, "stopping")
    ready = services.ready.is_set()
    return {
        "status": "ok" if ready else "compiling" if services.first_start else "starting",
        "search": services.can_search,
        "tables_in_memory": len(services.hub.rooms),
        "sockets": services.sockets.total(),
    }


@router.get("/api/about")
async def about(call: Visit) -> About:
    """The games with their built-in editions, and the address that other devices can reach."""
    games = [facts_of(book, call.services.offers) for book in GAMES.values()]
    return {"games": games, "shared_url": call.services.shared_url}


@router.post("/api/qr", response_model=list[str])
async def qr_code(body: bodies.Link, call: Visit) -> Response:
    """A link as a QR code: rows of 0 and 1. It is posted so that it stays out of logs."""
    services = call.services
    if len(body.text.encode()) > 1000:
        raise Refusal(413, "too_large", n=1)
    asker, job = Asker(call.address), partial(qr_rows, body.text)
    begin = partial(services.in_worker, asker, "qr", job, counted=False)
    return as_json(await services.qr_codes.get(body.text, begin))
