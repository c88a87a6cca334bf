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
from bricabrac.server.routes.guide import Tag
from bricabrac.server.routes.visits import as_json
from bricabrac.server.work import Lane
from bricabrac.text.phrases import phrase, say

router = APIRouter(tags=[Tag.SERVER])


class RivalCard(TypedDict):
    """A rival: a bot with a name, a face and a habit."""

    id: Annotated[str, Field(description="Use it in `seats`, or anywhere else that takes a level.")]
    name: str
    rating: int
    habit: Annotated[str, Field(description="The rival's habit, as a sentence in English.")]
    level: Annotated[str, Field(description="The level on which the rival is based.")]
    times: Annotated[
        float, Field(description="How many times as often as that level the rival shows its habit.")
    ]


class GameFacts(TypedDict):
    name: Annotated[str, Field(description="What requests call the game, such as `fundstuecke`.")]
    title: Annotated[str, Field(description="What people call the game, such as Fundstücke.")]
    levels: Annotated[
        list[str],
        Field(
            description="The built-in bot levels, and the bots that the server's host has added."
        ),
    ]
    ratings: Annotated[
        dict[str, int], Field(description="The rating of each level that has been measured.")
    ]
    rivals: list[RivalCard]
    rivals_near: Annotated[
        dict[str, list[str]],
        Field(
            description="For each level, the ids of the rivals who can replace it. The best fit "
            "is first."
        ),
    ]
    rungs: Annotated[
        list[Rung], Field(description="The tables of the game's ladder, the lowest first.")
    ]
    languages: list[str]
    has_coach: Annotated[bool, Field(description="Whether the game has hints and reviews.")]
    has_first_game: Annotated[
        bool, Field(description="Whether the game has a scripted teaching game.")
    ]
    has_page: Annotated[bool, Field(description="Whether the game can be played in a browser.")]
    has_puzzles: bool
    editions: Annotated[list[EditionFacts], Field(description="The built-in editions.")]
    constants: Annotated[
        dict[str, int], Field(description="Numbers from the rules that no edition changes.")
    ]


class About(TypedDict):
    games: list[GameFacts]
    shared_url: Annotated[
        str | None,
        Field(description="The address at which other devices can reach this server, if any."),
    ]
    closed: Annotated[bool, Field(description="Whether the server admits only invited people.")]


class Health(TypedDict):
    status: Annotated[
        Literal["starting", "compiling", "ok"],
        Field(description="Games can be played once this is `ok`."),
    ]
    search: Annotated[bool, Field(description="Whether every bot level and the coach are ready.")]
    compiled: Annotated[
        float | None,
        Field(
            description="How far compiling has got, from 0 to 1. Null unless the server is "
            "compiling."
        ),
    ]
    tables_in_memory: int
    sockets: Annotated[int, Field(description="How many WebSockets are open.")]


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


@router.get("/api/health", summary="Check the server's health")
async def health(hub: TheHub, compiler: TheCompiler, limits: TheLimits) -> Health:
    """Answers 200 if the server can write to its database, and tells whether it is ready for games.

    Anyone may call this, even on a closed server.

    - 503 if the database cannot be written, or if compiling the games has failed.
    """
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


@router.get("/api/about", summary="List the games")
async def about(
    _caller: Admitted, extras: TheExtras, shared_url: TheSharedUrl, config: TheConfig
) -> About:
    """Gives each game with its bots and built-in editions, and the server's address for sharing.

    Anyone may call this.
    """
    games = [facts_of(book, extras) for book in GAMES.values()]
    return {"games": games, "shared_url": shared_url, "closed": config.closed}


@router.get("/api/rivals/{game}", summary="List a game's rivals")
async def rivals(game: str, _caller: Admitted, extras: TheExtras) -> list[RivalCard]:
    """Lists the rivals, which are bots with a name, a face and a habit. The weakest is first.

    A rival's `id` is allowed in `seats` wherever a level is.

    Anyone may call this.

    - 404 for an unknown game.
    """
    if game not in GAMES:
        raise Refusal(404, "no_rivals")
    return cards_of(GAMES[game], extras)


@router.post("/api/qr", response_model=list[str], summary="Make a QR code")
async def qr_code(
    body: bodies.Link, caller: Admitted, work: TheWork, codes: TheQrCodes
) -> Response:
    """Gives a link as a QR code: a string for each row, with 1 for dark and 0 for light.

    The link is sent in the body so that it stays out of logs.

    Anyone may call this.

    - 413 if the text takes more than 1000 bytes.
    """
    if len(body.text.encode()) > 1000:
        raise Refusal(413, "too_large", n=1)

    async def make() -> bytes:
        rows = await work.run(Lane.PYTHON, partial(qr_rows, body.text), caller.share("qr"))
        return rows.encode()

    return as_json(await codes.get(body.text, make))
