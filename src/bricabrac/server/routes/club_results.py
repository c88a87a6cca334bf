"""Entering the results of games with the printed box, and a club's results as CSV files."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import Field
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
from bricabrac.server.routes.guide import Tag

router = APIRouter(prefix="/api/clubs/{club}", tags=[Tag.CLUBS])
Separator = Annotated[
    Literal[",", ";"], Query(description="A comma unless given. German spreadsheets expect `;`.")
]


class Entered(TypedDict):
    result: Annotated[str, Field(description="The result's id.")]


def _read(body: bodies.BoxResult) -> tuple[str, list[box_results.Scored]]:
    if not 2 <= len(body.seats) <= MAX_SEATS:
        raise Refusal(422, "result_size", low=2, high=MAX_SEATS)
    return find_game(body.game).name, [box_results.Scored(**dict(seat)) for seat in body.seats]


@router.post("/results", status_code=201, summary="Enter the result of a real game")
async def enter(
    club: Id,
    body: bodies.BoxResult,
    me: AtClub,
    caller: Admitted,
    store: TheStore,
    limits: TheLimits,
) -> Entered:
    """Stores the scores of a game that was played with the printed box, and gives the result's id.

    The game counts in the standings if two or more members played.

    Needs the cookie of a member.

    - 422 unless there are 2 to 6 seats, and at least one of them is a member's.
    - 422 if a `player` is not a member, or has two seats.
    """
    limits.openings.spend(caller.address)
    return {"result": await store.do(box_results.enter, club, me.id, *_read(body))}


@router.put("/results/{result}", summary="Correct an entered result")
async def correct(
    club: Id, result: Id, body: bodies.Correction, me: AtClub, store: TheStore
) -> Entered:
    """Replaces the game and scores of a result. Its date stays, and the ratings are recalculated.

    Needs the cookie of the member who entered the result, or of an organiser.

    - 403 for any other member.
    - 404 if the club has no such result.
    - 409 if you give `corrections`, and someone has corrected the result since.
    - 422 for seats that a new result could not have.
    """
    await store.do(box_results.correct, club, me.id, result, body.corrections, *_read(body))
    return {"result": result}


@router.delete("/results/{result}", status_code=204, summary="Delete an entered result")
async def delete(club: Id, result: Id, me: AtClub, store: TheStore) -> None:
    """Deletes a result. The ratings are recalculated.

    Needs the cookie of the member who entered the result, or of an organiser.

    - 403 for any other member.
    - 404 if the club has no such result.
    """
    await store.do(box_results.delete, club, me.id, result)


@router.get("/results.csv", summary="Download a club's results")
async def results_file(
    club: Id, me: AtClub, store: TheStore, limits: TheLimits, separator: Separator = ","
) -> Response:
    """Gives a CSV file with a row for each seat of each finished game.

    Needs the cookie of a member.
    """
    limits.searches.spend(me.id)
    return _as_file("results", await store.ask(club_files.results, club, me.id, separator))


@router.get("/standings.csv", summary="Download a club's standings")
async def standings_file(
    club: Id, me: AtClub, store: TheStore, season: Season = "", separator: Separator = ","
) -> Response:
    """Gives a CSV file with a row for each game and each member who is rated in it.

    Needs the cookie of a member.
    """
    text = await store.ask(club_files.standings, club, me.id, season, separator)
    return _as_file("standings", text)


def _as_file(name: str, text: str) -> Response:
    headers = {"content-disposition": f'attachment; filename="{name}.csv"'}
    return Response(text.encode(spreadsheet.ENCODING), 200, headers, "text/csv")
