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

    # A view's game is known only at run time, so a type checker allows both games' attributes.
    class View(KlunkerView, FundstueckeView): ...  # type: ignore[misc]

    class Game(AnyGame):
        def view(self, seat: int | None) -> View: ...

    class Bot(Protocol):
        """Any object whose `choose(view)` returns one of `view.legal_moves`."""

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
    """Start a game, and draw until the first seat is to move.

    Args:
        game: "klunker" or "fundstuecke".
        players: The number of players, or their names by seat.
        edition: The components and rule options. Give a built-in name, the path of an edition file,
            or a mapping with such a file's keys. Klunker has "standard" and "1999", and Fundstücke
            has "standard" and "2012". A built-in name counts before a file of that name.
        seed: The same seed and moves give the same draws. With None, draws come from the operating
            system and cannot be predicted.

    Raises:
        EditionError: If the edition cannot be read or played.
        BricabracError: If the game is unknown, the edition is not for that many players, or the
            seed is not a whole number.

    Example:
        >>> import bricabrac
        >>> game = bricabrac.new_game("fundstuecke", ["North", "East", "South"], "2012")
        >>> game.to_move
        [0, 1, 2]

        With "base", a mapping gives only the keys that differ from a built-in edition:

        >>> five_cards = {"base": "standard", "hand_size": 5}
        >>> bricabrac.new_game("klunker", 4, five_cards).view(0).hand_sizes
        [5, 5, 5, 5]
    """
    book = find_game(game)
    return Game(Match(book, book.edition.load(edition), players), seed)


def load_game(
    record: str | os.PathLike[str] | Mapping[str, object], seed: int | None = None
) -> Game:
    """Load a game from its record, and check every line of the log against the rules.

    An unfinished game goes on from its last line, with fresh draws.

    Args:
        record: The path of a file that `Game.save` wrote, or a mapping as `Game.record` returns it.
            A file may have up to 2 MB. Unknown top-level keys are ignored.
        seed: The seed of the draws that are still to come, as in `new_game`.

    Raises:
        RecordError: If the record cannot be read, has a newer `format` or an unknown edition key,
            or has a line that the rules refuse.
        BricabracError: If the seed is not a whole number.

    Example:
        >>> import bricabrac
        >>> game = bricabrac.new_game("fundstuecke", 3)
        >>> game.play(0, "pick 2")
        >>> game.save("evening.json")
        >>> bricabrac.load_game("evening.json").to_move
        [1, 2]
    """
    return Game(read_record(record, find_game), seed)


def actions(game: str | Game) -> list[str]:
    """List every move of a game, so that an action number indexes its move.

    The numbers are the same for every edition and number of players, and in every environment.

    Args:
        game: A game's name, or a `Game`.

    Raises:
        BricabracError: If the game is unknown.

    Example:
        >>> import bricabrac
        >>> moves = bricabrac.actions("klunker")
        >>> len(moves), moves[2], moves.index("pass")
        (22, 'show ring', 15)
    """
    book = match_of(game).book if isinstance(game, Game) else find_game(game)
    return [*book.texts[: book.move_count]]
