"""The game that programs hold."""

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
    # Python would drop the sign of a number.
    return random.Random(None if seed is None else hex(int(seed)))


def match_of(game: "Game") -> Match:
    return game._match


class Game:
    """A game in progress or finished. Make one with `new_game` or `load_game`."""

    __slots__ = ("_dice", "_match")

    def __init__(self, match: Match, seed: int | None) -> None:
        self._match = match
        self._dice = None if seed is None else seeded(seed)
        self._draw()

    @property
    def to_move(self) -> list[int]:
        """The seats that may move now: several during secret picks, none when it is over."""
        return [*self._match.to_move]

    @property
    def is_over(self) -> bool:
        return not self._match.to_move

    @property
    def scores(self) -> list[int]:
        return self._match.scores

    @property
    def winners(self) -> list[int]:
        return self._match.winners

    @property
    def log(self) -> list[str]:
        """Every step so far, secrets included."""
        return self._match.log

    def legal_moves(self, seat: int) -> list[str]:
        return [*self._match.legal_of(seat)]

    def play(self, seat: int, move: str) -> None:
        """Play a move, or raise `IllegalMoveError` and change nothing."""
        match = self._match
        if type(seat) is int and type(move) is str and move in (legal := match.legal_of(seat)):
            match.step(seat, legal[move])  # the usual case, which needs no tidying
        else:
            match.play(seat, move)
        if not match.to_move:
            self._draw()

    def view(self, seat: int | None) -> View:
        """What a seat knows, or with None a spectator."""
        return self._match.view(seat)

    def record(self) -> dict[str, Any]:
        return to_record(self._match)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the record. The file is either replaced whole or left as it was."""
        write_atomically(path, format_record(self.record()))

    def _draw(self) -> None:
        self._match.settle(self._dice.random if self._dice else unpredictable)

    def __repr__(self) -> str:
        match = self._match
        return f"<game of {match.book.name}: {len(match.names)} players, {len(match.steps)} steps>"
