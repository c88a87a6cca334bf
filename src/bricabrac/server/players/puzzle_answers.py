"""Which puzzles a player has solved, and which they have missed. One puzzle can be both."""

from collections.abc import Iterable
from typing import Annotated, Literal

import sqlalchemy as sa
from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict

from bricabrac.server.storage.schema import puzzle_answers


@with_config(ConfigDict(extra="forbid"))
class PuzzleAnswer(TypedDict):
    puzzle: Annotated[str, Field(description="The puzzle's `id`.")]
    how: Annotated[
        Literal["solved", "missed"],
        Field(description="`missed` means a wrong turn, or a look at the solution."),
    ]


def answers_of(db: sa.Connection, player: str, game: str) -> list[PuzzleAnswer]:
    """The player's answers in one game. The latest is last."""
    query = puzzle_answers.select().filter_by(player_id=player, game=game).order_by("number")
    return [PuzzleAnswer(puzzle=row.puzzle, how=row.how) for row in db.execute(query)]


def note(db: sa.Connection, player: str, game: str, answers: Iterable[PuzzleAnswer]) -> None:
    """Store answers. An answer that is stored already becomes the latest."""
    own = {"player_id": player, "game": game}
    last = db.scalar(sa.select(sa.func.max(puzzle_answers.c.number)).filter_by(**own)) or 0
    for number, answer in enumerate(answers, last + 1):
        db.execute(puzzle_answers.delete().filter_by(**own, **answer))
        db.execute(puzzle_answers.insert().values(**own, **answer, number=number))


def hand_over(db: sa.Connection, old: str, player: str) -> None:
    games = sa.select(puzzle_answers.c.game).filter_by(player_id=old).distinct()
    for game in db.scalars(games).all():
        note(db, player, game, answers_of(db, old, game))
