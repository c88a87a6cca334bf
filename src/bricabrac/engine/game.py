"""`Game`, the public face of a match, and the sources of its draws."""

import os
import random
from numbers import Integral
from typing import Any

from bricabrac.engine.match import Match
from bricabrac.engine.recording import format_record, to_record
from bricabrac.engine.view import View
from bricabrac.errors import BricabracError, quote
from bricabrac.formats.files import write_atomically

_SYSTEM_RANDOM = random.SystemRandom()


def unpredictable() -> float:
    return _SYSTEM_RANDOM.random()


def seeded(seed: object) -> random.Random:
    """A generator for a seed, or a freshly seeded one for None."""
    if seed is not None and not isinstance(seed, Integral):
        raise BricabracError(f"a seed is a whole number, not {quote(seed)}")
    # As text, since `random.Random` would treat the seeds 7 and -7 alike.
    return random.Random(None if seed is None else hex(int(seed)))


def match_of(game: "Game") -> Match:
    return game._match


class Game:
    """A game in progress or finished. Make one with `new_game` or `load_game`.

    Seats count from 0, and moves are text. The game makes all draws by itself, so a seat is always
    to move until the game is over. A game can be copied with `copy.deepcopy`, and pickled.

    A `Game` knows every secret. Give a bot only `game.view(seat)`.

    Example:
        >>> import bricabrac
        >>> game = bricabrac.new_game("klunker", 4, seed=7)
        >>> game.to_move
        [0]
        >>> game.legal_moves(0)
        ['show tiara', 'show earring', 'show ring', 'show bracelet', 'show stud']
        >>> game.play(0, "show ring")
        >>> game.play(0, "done")
        >>> game.view(1).windows
        [{'ring': 1}, {}, {}, {}]
        >>> game.save("evening.json")
    """

    __slots__ = ("_dice", "_match")

    def __init__(self, match: Match, seed: int | None) -> None:
        self._match = match
        self._dice = None if seed is None else seeded(seed)
        self._draw()

    @property
    def to_move(self) -> list[int]:
        """The seats that may move: several during secret picks, and none once the game is over."""
        return [*self._match.to_move]

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return not self._match.to_move

    @property
    def scores(self) -> list[int]:
        """Each seat's score as it stands."""
        return self._match.scores

    @property
    def winners(self) -> list[int]:
        """The seats with the highest final score. Empty until the game is over."""
        return self._match.winners

    @property
    def log(self) -> list[str]:
        """Every move and draw so far, secrets included, such as "0 show ring" or "* deal ring"."""
        return self._match.log

    def legal_moves(self, seat: int) -> list[str]:
        """List the moves that a seat may make. During secret picks, each seat has its own.

        Args:
            seat: The seat's number.

        Returns:
            The moves as text. The list is empty if the seat is not to move, or does not exist.
        """
        return [*self._match.legal_of(seat)]

    def play(self, seat: int, move: str) -> None:
        """Make one move for a seat, and then any draws that follow it.

        Args:
            seat: One of `to_move`.
            move: One of `legal_moves(seat)`. Letter case and spare spaces do not matter.

        Raises:
            IllegalMoveError: If the seat is not to move, or may not make this move. The game is
                then unchanged.
        """
        match = self._match
        if type(seat) is int and type(move) is str and move in (legal := match.legal_of(seat)):
            match.step(seat, legal[move])  # the usual case, which needs no tidying
        else:
            match.play(seat, move)
        if not match.to_move:
            self._draw()

    def view(self, seat: int | None) -> View:
        """Take a snapshot of what a seat knows.

        Args:
            seat: The seat's number, or None for a spectator, who knows no secret.

        Raises:
            BricabracError: If there is no such seat.
        """
        return self._match.view(seat)

    def record(self) -> dict[str, Any]:
        """Return the game as plain data for JSON, which `load_game` takes. It holds every secret.

        A record has no seed, since its log lists the draws. It also holds the whole edition. So it
        still replays after the random generator or a built-in edition has changed.

        Returns:
            A dict with `format` (1), `game`, `edition`, `players` and `log`. The edition leaves out
            a rule option that has its default, such as `thief_rests` if it is false.

        Example:
            >>> import bricabrac
            >>> record = bricabrac.new_game("klunker", 3, seed=7).record()
            >>> record["players"], record["log"][0]
            (['North', 'East', 'South'], '* bank stud')
        """
        return to_record(self._match)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game's record to a file, as UTF-8 JSON. The file holds every secret.

        Saving is atomic: an existing file is either replaced whole or left as it was.

        Args:
            path: The file to write. Its folder must exist.

        Raises:
            OSError: If the file cannot be written.
        """
        write_atomically(path, format_record(self.record()))

    def _draw(self) -> None:
        self._match.settle(self._dice.random if self._dice else unpredictable)

    def __repr__(self) -> str:
        match = self._match
        return f"<game of {match.book.name}: {len(match.names)} players, {len(match.steps)} steps>"
