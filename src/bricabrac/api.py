"""The names that `bricabrac` exports."""

import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Protocol

from bricabrac.bots.players import make_bot
from bricabrac.coach.analysis import Candidate, analyse
from bricabrac.engine.game import match_of
from bricabrac.engine.match import Match
from bricabrac.engine.observer import encode
from bricabrac.engine.recording import read_record
from bricabrac.formats.edition import EditionSource
from bricabrac.games.fundstuecke.view import FundstueckeView
from bricabrac.games.klunker.view import KlunkerView
from bricabrac.games.registry import find_game

if TYPE_CHECKING:
    from bricabrac.engine.game import Game as AnyGame

    # Which game a view is of shows only at run time, so a checker allows the names of either.
    class View(KlunkerView, FundstueckeView): ...  # type: ignore[misc]

    class Game(AnyGame):
        def view(self, seat: int | None) -> View: ...

    class Bot(Protocol):
        def choose(self, view: View) -> str: ...

else:
    from bricabrac.bots.players import Bot
    from bricabrac.engine.game import Game
    from bricabrac.engine.view import View

__all__ = [
    "Bot",
    "Candidate",
    "FundstueckeView",
    "Game",
    "KlunkerView",
    "View",
    "actions",
    "analyse",
    "encode",
    "load_game",
    "make_bot",
    "new_game",
]


def new_game(
    game: str,
    players: int | Sequence[str],
    edition: EditionSource = "standard",
    seed: int | None = None,
) -> Game:
    """Start a game. `edition` is a built-in name, else a path, or a mapping."""
    book = find_game(game)
    return Game(Match(book, book.edition.load(edition), players), seed)


def load_game(
    record: str | os.PathLike[str] | Mapping[str, object], seed: int | None = None
) -> Game:
    """Check a record line by line. An unfinished game goes on from there, with fresh draws."""
    return Game(read_record(record, find_game), seed)


def actions(game: str | Game) -> list[str]:
    """Every move's text, by its action number. `game` is a game or its name."""
    book = match_of(game).book if isinstance(game, Game) else find_game(game)
    return [*book.texts[: book.move_count]]
