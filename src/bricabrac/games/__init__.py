"""The games, by name."""

from collections.abc import Mapping
from typing import Any

from bricabrac.engine.contract import Rulebook
from bricabrac.errors import BricabracError, EditionError, quote, suggest
from bricabrac.formats.edition import Edition, blame, game_name
from bricabrac.games import fundstuecke, klunker

GAMES = {book.name: book for book in (klunker.BOOK, fundstuecke.BOOK)}


def find_game(name: str) -> Rulebook:
    for book in GAMES.values():
        if game_name(name) in book.edition.SPELLINGS:
            return book
    raise BricabracError(f"there is no game {quote(name)}. {suggest(name, GAMES)}")


def edition_of_any_game(data: Mapping[str, Any]) -> Edition:
    if "game" not in data:
        lines = " or ".join(f'game = "{name}"' for name in GAMES)
        raise EditionError(f"'game' is missing. Start the file with {lines}.")
    with blame("game"):
        book = find_game(data["game"])
    return book.edition.resolve(data)
