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
from bricabrac.server.routes.visits import as_json
from bricabrac.server.tables.names import BOT_NAMES

router = APIRouter(prefix="/api", tags=["Studying"])


class PuzzleRow(Listed):
    is_todays: bool = Field(description="Whether it is the puzzle of the day.")


class Setting(Position):
    solution: Annotated[Contrast, Field(description="Beside the turn that tempts most.")]


class Tried(BaseModel):
    solved: bool
    contrast: Contrast = Field(description="The solution, or unless it is solved, with this turn.")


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


@router.get("/strategy/{game}")
async def strategy(game: str, _caller: Admitted) -> Strategy:
    """The rules of thumb, with what each did in simulations."""
    return strategy_of(_book_of(game))


@router.get("/puzzles/{game}")
async def list_puzzles(game: str, _caller: Admitted, clock: TheClock) -> list[PuzzleRow]:
    """By theme. Those that its rule decides are first, and each part goes from easy to hard."""
    book = _book_of(game)
    todays = puzzle_of_day(book, dt.date.fromtimestamp(clock.now()))
    return [PuzzleRow(**dict(each), is_todays=each is todays) for each in puzzles_of(book).values()]


@router.get("/me/puzzles/{game}")
async def own_answers(game: str, caller: Admitted, store: TheStore) -> list[PuzzleAnswer]:
    """The puzzles that the player has solved or missed. The latest is last."""
    return await store.ask(answers_of, caller.require_player().id, _book_of(game).name)


@router.post("/me/puzzles/{game}")
async def add_answers(
    game: str, body: bodies.PuzzleAnswers, caller: Admitted, store: TheStore
) -> list[PuzzleAnswer]:
    """Add to the player's answers, and get them all. A puzzle that is not listed is passed over."""
    listed = puzzles_of(_book_of(game))
    answers = [each for each in body.answers if each["puzzle"] in listed]
    await store.do(note, caller.require_player().id, game, answers)
    return await own_answers(game, caller, store)


@router.get("/puzzles/{game}/{puzzle}", response_model=Setting)
async def setting(found: Found) -> Response:
    """The table as the seat to move sees it, and the solution."""
    position = position_of(found.before, found.puzzle.seat)
    return as_json(to_json(Setting(**position, solution=found.puzzle.solution)))


@router.post("/puzzles/{game}/{puzzle}/preview", response_model=Preview)
async def foresee_solution(body: bodies.Draft, found: Found) -> Response:
    """As at a table."""
    return as_json(preview(found.before.view(found.puzzle.seat), body.moves).model_dump_json())


@router.post("/puzzles/{game}/{puzzle}/try", response_model=Tried)
async def try_solution(
    body: bodies.Turn, found: Found, caller: Playing, coaching: TheCoaching
) -> Response:
    """Whether a turn is the best, and why the best is better."""
    puzzle, before = found
    tried, contrast = attempt(before, puzzle.seat, body.moves), puzzle.solution
    turns = tried.played, contrast.best.moves, contrast.other.moves
    own, best, tempting = (result_of(before.sight(puzzle.seat), moves) for moves in turns)
    if own not in (best, tempting):
        search = partial(beside_best, puzzle, tried)
        contrast = await coaching.search_for(caller, before.book, search)
    return as_json(Tried(solved=own == best, contrast=contrast).model_dump_json())
