"""The puzzles and rules of thumb that come with a game, and a player's answers."""

import datetime as dt
from functools import cache, partial
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends, Response
from pydantic import BaseModel, Field
from pydantic_core import to_json

from bricabrac.bots.analysis import result_of
from bricabrac.coach.practice import Position, attempt, position_of
from bricabrac.coach.puzzles import (
    Contrast,
    Listed,
    Puzzle,
    beside_best,
    has_puzzles,
    puzzle_of_day,
    puzzles_of,
)
from bricabrac.coach.strategy import Strategy, strategy_of
from bricabrac.engine.contract import Rulebook
from bricabrac.engine.match import Match
from bricabrac.engine.preview import Preview, preview
from bricabrac.games.registry import GAMES
from bricabrac.server.players.puzzle_answers import PuzzleAnswer, answers_of, note
from bricabrac.server.refusal import Refusal
from bricabrac.server.routes import bodies
from bricabrac.server.routes.callers import Admitted, Playing
from bricabrac.server.routes.given import TheClock, TheCoaching, TheStore
from bricabrac.server.routes.guide import Tag
from bricabrac.server.routes.visits import as_json
from bricabrac.server.tables.names import BOT_NAMES

router = APIRouter(prefix="/api", tags=[Tag.PUZZLES])


class PuzzleRow(Listed):
    is_todays: bool = Field(description="Whether this is the puzzle of the day.")


class Setting(Position):
    solution: Annotated[
        Contrast, Field(description="The best turn, compared with the most tempting other turn.")
    ]


class Tried(BaseModel):
    solved: bool = Field(description="Whether your turn has the same result as the best turn.")
    contrast: Contrast = Field(
        description="The best turn, compared with your turn. If you solved the puzzle, it is "
        "compared with the most tempting other turn."
    )


class Laid(NamedTuple):
    puzzle: Puzzle
    before: Match


def _book_of(game: str) -> Rulebook:
    if game not in GAMES or not has_puzzles(GAMES[game]):
        raise Refusal(404, "no_puzzles")
    return GAMES[game]


@cache
def _lay_out(book: Rulebook, id: str) -> Laid:
    if (puzzle := puzzles_of(book).get(id)) is None:
        raise Refusal(404, "no_puzzle")
    return Laid(puzzle, puzzle.lay_out(book, BOT_NAMES))


async def _find(game: str, puzzle: str, _once_compiled: Playing) -> Laid:
    return _lay_out(_book_of(game), puzzle)


Found = Annotated[Laid, Depends(_find)]


@router.get("/strategy/{game}", summary="Get a game's rules of thumb")
async def strategy(game: str, _caller: Admitted) -> Strategy:
    """Lists the rules of thumb, each with the share of simulated games that a bot won by it.

    Anyone may call this.

    - 404 if the game is unknown, or has no puzzles and rules of thumb.
    """
    return strategy_of(_book_of(game))


@router.get("/puzzles/{game}", summary="List a game's puzzles")
async def list_puzzles(game: str, _caller: Admitted, clock: TheClock) -> list[PuzzleRow]:
    """Lists the puzzles, grouped by theme.

    Within a theme, the puzzles that practise its rule of thumb come first, and then the rest.
    Both parts go from easy to hard.

    Anyone may call this.

    - 404 if the game is unknown, or has no puzzles.
    """
    book = _book_of(game)
    todays = puzzle_of_day(book, dt.date.fromtimestamp(clock.now()))
    return [PuzzleRow(**dict(each), is_todays=each is todays) for each in puzzles_of(book).values()]


@router.get("/me/puzzles/{game}", summary="List your puzzle answers")
async def own_answers(game: str, caller: Admitted, store: TheStore) -> list[PuzzleAnswer]:
    """Lists the puzzles that you have solved or missed. The latest answer is last.

    Needs a player's cookie.

    - 404 if the game is unknown, or has no puzzles.
    """
    return await store.ask(answers_of, caller.require_player().id, _book_of(game).name)


@router.post("/me/puzzles/{game}", summary="Store puzzle answers")
async def add_answers(
    game: str, body: bodies.PuzzleAnswers, caller: Admitted, store: TheStore
) -> list[PuzzleAnswer]:
    """Notes that you have solved or missed these puzzles, and answers with all your answers.

    An answer to an unknown puzzle is ignored.

    Needs a player's cookie.

    - 404 if the game is unknown, or has no puzzles.
    """
    listed = puzzles_of(_book_of(game))
    answers = [each for each in body.answers if each["puzzle"] in listed]
    await store.do(note, caller.require_player().id, game, answers)
    return await own_answers(game, caller, store)


@router.get("/puzzles/{game}/{puzzle}", response_model=Setting, summary="Get a puzzle")
async def setting(found: Found) -> Response:
    """Gives the `view` of the seat to move, and the `solution`.

    `{puzzle}` is an `id` from the list of puzzles.

    Anyone may call this.

    - 404 if there is no such puzzle.
    """
    position = position_of(found.before, found.puzzle.seat)
    return as_json(to_json(Setting(**position, solution=found.puzzle.solution)))


@router.post(
    "/puzzles/{game}/{puzzle}/preview", response_model=Preview, summary="Preview moves in a puzzle"
)
async def foresee_solution(body: bodies.Draft, found: Found) -> Response:
    """Shows what moves would do in the puzzle's position.

    It works like `POST /api/tables/{table}/preview`, and changes nothing.

    Anyone may call this.

    - 404 if there is no such puzzle.
    - 422 if a move cannot be previewed.
    """
    return as_json(preview(found.before.view(found.puzzle.seat), body.moves).model_dump_json())


@router.post("/puzzles/{game}/{puzzle}/try", response_model=Tried, summary="Try a solution")
async def try_solution(
    body: bodies.Turn, found: Found, caller: Playing, coaching: TheCoaching
) -> Response:
    """Tells whether your turn solves the puzzle, and why the best turn is better than another.

    Nothing is stored. To keep the result, call `POST /api/me/puzzles/{game}`.

    Anyone may call this.

    - 404 if there is no such puzzle.
    - 422 if `moves` is not one whole legal turn.
    """
    puzzle, before = found
    tried, contrast = attempt(before, puzzle.seat, body.moves), puzzle.solution
    turns = tried.played, contrast.best.moves, contrast.other.moves
    own, best, tempting = (result_of(before.sight(puzzle.seat), moves) for moves in turns)
    if own not in (best, tempting):
        search = partial(beside_best, puzzle, tried)
        contrast = await coaching.search_for(caller, before.book, search)
    return as_json(Tried(solved=own == best, contrast=contrast).model_dump_json())
