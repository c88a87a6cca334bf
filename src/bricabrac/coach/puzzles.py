"""A game's puzzles: positions in which a long search found one turn clearly best."""

import datetime as dt
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from pydantic import BaseModel, Field

from bricabrac.coach.decisions import Decision
from bricabrac.coach.hints import Advice, Expected, expected_moves, present
from bricabrac.coach.reasons import Comparison
from bricabrac.coach.search import CoachSearch
from bricabrac.coach.verdicts import CLOSE_LOOK, SHARE_OF_A_HINT
from bricabrac.engine.contract import Rulebook
from bricabrac.engine.match import DEFAULT_NAMES, Match
from bricabrac.text.phrases import Phrase

EDITION = "standard"
LEVELS = 1, 2, 3


class Contrast(BaseModel):
    """The best turn in a position, compared with another turn."""

    best: Advice
    other: Advice
    reason: Phrase = Field(description="Why `best` is better than `other`.")
    theme: str | None = Field(
        description="What the reason is mainly about. Null if it has no clear cause."
    )
    expected: Expected = {}


class Listed(BaseModel):
    id: str
    theme: str
    level: int = Field(description="From 1, the easiest, to 3.")
    by_rule: bool = Field(
        description="Whether the most tempting wrong turn breaks the theme's rule of thumb."
    )


class Puzzle(Listed):
    players: int
    seat: int
    solution: Contrast  # the best turn, compared with the most tempting wrong one
    log: str  # the log's lines up to the position, with commas between them

    def lay_out(self, book: Rulebook, names: Sequence[str] = DEFAULT_NAMES) -> Match:
        match = Match(book, book.edition.built_in(EDITION), names[: self.players])
        for line in self.log.split(","):
            match.follow(line)
        return match


def file_of(book: Rulebook) -> Path:
    return book.folder / "coach" / "puzzles.jsonl"


def has_puzzles(book: Rulebook) -> bool:
    return file_of(book).is_file()


@cache
def puzzles_of(book: Rulebook) -> dict[str, Puzzle]:
    """A game's puzzles by id, in the order of the file."""
    lines = file_of(book).read_text("utf-8").splitlines() if has_puzzles(book) else []
    return {puzzle.id: puzzle for puzzle in map(Puzzle.model_validate_json, lines)}


def puzzle_of_day(book: Rulebook, day: dt.date) -> Puzzle:
    """The puzzle for a day. Every puzzle has its day before any is repeated.

    The puzzles go in the order of their ids, which are hashes. That mixes the themes.
    """
    puzzles = puzzles_of(book)
    return puzzles[sorted(puzzles)[day.toordinal() % len(puzzles)]]


def contrast(search: CoachSearch, best: list[str], other: list[str], share: float) -> Contrast:
    reason, theme = Comparison(search, search.add(best), search.add(other), share).reason()
    return Contrast(
        best=present(search, best, share),
        other=present(search, other, share),
        reason=reason,
        theme=theme,
        expected=expected_moves(search),
    )


def beside_best(puzzle: Puzzle, tried: Decision, effort: float = 1) -> Contrast:
    """Compare a player's wrong turn with the puzzle's best turn, by a new search.

    The puzzle's `solution` already has this comparison for the most tempting wrong turn.
    """
    search = CoachSearch(tried.before.sight(tried.seat), None, 0, effort * SHARE_OF_A_HINT)
    return contrast(search, puzzle.solution.best.moves, tried.played, CLOSE_LOOK)
