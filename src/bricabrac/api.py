"""The functions that `bricabrac` exports."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from bricabrac.bots.analysis import Candidate, analyse
from bricabrac.bots.levels import Bot, make_bot
from bricabrac.engine.game import Game
from bricabrac.engine.match import Match
from bricabrac.engine.recording import read_record
from bricabrac.engine.view import View
from bricabrac.formats.edition import EditionSource
from bricabrac.games import find_game

__all__ = ["Bot", "Candidate", "Game", "View", "analyse", "load_game", "make_bot", "new_game"]


def new_game(
    game: str,
    players: int | Sequence[str],
    edition: EditionSource = "standard",
    seed: int | None = None,
) -> Game:
    """Start a game. `edition` is a built-in name, else a path, or a mapping."""
    book = find_game(game)
    return Game(Match(book, book.edition.load(edition), players), seed)


def load_game(record: str | os.PathLike[str] | Mapping[str, Any], seed: int | None = None) -> Game:
    """Check a record line by line. An unfinished game goes on from there, with fresh draws."""
    return Game(read_record(record, find_game), seed)
