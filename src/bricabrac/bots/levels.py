"""The built-in bots, by name."""

from typing import Protocol

from bricabrac.bots import policy
from bricabrac.bots.weights import taste_of
from bricabrac.core.desk import new_desk
from bricabrac.core.errors import BricabracError, quote, suggest
from bricabrac.core.game import seeded
from bricabrac.core.view import View, sight_of
from bricabrac.core.words import tidy

LEVELS = {"random": policy.RANDOM, "easy": policy.EASY, "normal": policy.NORMAL}


class Bot(Protocol):
    def choose(self, view: View) -> str:
        """One of the view's legal moves."""


class BuiltInBot:
    def __init__(self, level: int, seed: int | None) -> None:
        self._level = level
        self._desk = new_desk(seeded(seed).getrandbits(64))

    def choose(self, view: View) -> str:
        sight = sight_of(view)
        if sight.seat is None or not sight.legal:
            raise BricabracError("this view has no move to choose: its seat is not to move")
        code = policy.quick_move(
            sight.known, sight.seat, self._level, self._desk, taste_of(sight.book)
        )
        return sight.book.texts[code]


def parse_level(spec: str) -> int:
    name = tidy(str(spec))
    if name not in LEVELS:
        raise BricabracError(f"there is no bot {quote(spec)}. {suggest(spec, LEVELS)}")
    return LEVELS[name]


def make_bot(spec: str, seed: int | None = None) -> Bot:
    """`random`, `easy` or `normal`."""
    return BuiltInBot(parse_level(spec), seed)
