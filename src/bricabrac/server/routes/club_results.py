"""A club's results: those of games at a real table, and all of them as files."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from typing_extensions import TypedDict

from bricabrac.engine.scratch import MAX_SEATS
from bricabrac.formats import spreadsheet
from bricabrac.games.registry import find_game
from bricabrac.server.players import box_results, club_files
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes import bodies
from bricabrac.server.routes.callers import Admitted, Id
from bricabrac.server.routes.clubs import AtClub, Season
from bricabrac.server.routes.given import TheLimits, TheStore

router = APIRouter(prefix="/api/clubs/{club}", tags=["Clubs"])
Separator = Annotated[Literal[",", ";"], Query(description="German spreadsheets expect `;`.")]


class Entered(TypedDict):
    result: str


def _read(body: bodies.BoxResult) -> tuple[str, list[box_results.Scored]]:
    if not 2 <= len(body.seats) <= MAX_SEATS:
        raise Refusal(422, "result_size", low=2, high=MAX_SEATS)
    return find_game(body.game).name, [box_results.Scored(**dict(seat)) for seat in body.seats]


@router.post("/results", status_code=201)
async def enter(
    club: Id,
    body: bodies.BoxResult,
    me: AtClub,
    caller: Admitted,
    store: TheStore,
    limits: TheLimits,
) -> Entered:
    """A game that was played with the box. It counts if two or more members played."""
    limits.openings.spend(caller.address)
    return {"result": await store.do(box_results.enter, club, me.id, *_read(body))}


@router.put("/results/{result}")
async def correct(
    club: Id, result: Id, body: bodies.Correction, me: AtClub, store: TheStore
) -> Entered:
    """For the member who entered it, or an organiser. The ratings are worked out again."""
    await store.do(box_results.correct, club, me.id, result, body.corrections, *_read(body))
    return {"result": result}


@router.delete("/results/{result}", status_code=204)
async def delete(club: Id, result: Id, me: AtClub, store: TheStore) -> None:
    """For the member who entered it, or an organiser. The ratings are worked out again."""
    await store.do(box_results.delete, club, me.id, result)


@router.get("/results.csv")
async def results_file(
    club: Id, me: AtClub, store: TheStore, limits: TheLimits, separator: Separator = ","
) -> Response:
    """A row for each seat of each finished game."""
    limits.searches.spend(me.id)
    return _as_file("results", await store.ask(club_files.results, club, me.id, separator))


@router.get("/standings.csv")
async def standings_file(
    club: Id, me: AtClub, store: TheStore, season: Season = "", separator: Separator = ","
) -> Response:
    """Of all time, or of a season."""
    text = await store.ask(club_files.standings, club, me.id, season, separator)
    return _as_file("standings", text)


def _as_file(name: str, text: str) -> Response:
    headers = {"content-disposition": f'attachment; filename="{name}.csv"'}
    return Response(text.encode(spreadsheet.ENCODING), 200, headers, "text/csv")
