"""The built-in levels, by name."""

from dataclasses import dataclass, replace
from enum import IntEnum

from bricabrac.engine.contract import Rulebook
from bricabrac.errors import BricabracError, quote
from bricabrac.formats.problems import suggest
from bricabrac.text.phrases import say, tidy

MAX_SIMULATIONS = 10_000_000


class Method(IntEnum):
    RANDOM = 0
    HEURISTIC = 1
    SEARCH = 2
    OUTSIDE = 3  # a learner's moves come from its own program


@dataclass(frozen=True)
class Level:
    name: str
    method: Method
    blur: float = 0.0  # the heuristic misjudges each move by about this much
    simulations: int | None = None  # for each turn. None means a fixed amount of work
    learned: bool = False  # whether its search uses the networks
    # What a rival adds to the heuristic's weights, by the weight's name.
    adds: tuple[tuple[str, float | tuple[float, ...]], ...] = ()

    def plays(self, book: Rulebook) -> bool:
        if self.learned:
            return book.expert is not None
        return book.bot is not None or self.method in (Method.RANDOM, Method.OUTSIDE)

    def check(self, book: Rulebook) -> None:
        if not self.plays(book):
            others = ", ".join(map(repr, levels_of(book)))
            raise BricabracError(f"{book.title} has no bot {self.name!r}, only {others}.")


RANDOM = Level("random", Method.RANDOM)
EASY = Level("easy", Method.HEURISTIC, blur=0.8)
NORMAL = Level("normal", Method.HEURISTIC)
HARD = Level("hard", Method.SEARCH)
EXPERT = Level("expert", Method.SEARCH, learned=True)
LEARNER = Level("learner", Method.OUTSIDE)
LEVELS = {level.name: level for level in (EASY, NORMAL, HARD, EXPERT, RANDOM)}


def levels_of(book: Rulebook) -> list[str]:
    return [name for name, level in LEVELS.items() if level.plays(book)]


def stand_in_level(book: Rulebook) -> Level:
    """The game's strongest level that needs no search, and so moves at once."""
    return NORMAL if NORMAL.plays(book) else RANDOM


def parse_level(spec: str) -> Level:
    name, colon, count = (part.strip() for part in tidy(str(spec)).partition(":"))
    level = LEVELS.get(name)
    if level is None or (colon and level.method != Method.SEARCH):
        others = say(suggest(spec, LEVELS))
        raise BricabracError(f"there is no bot {quote(spec)}. {others} Your own is file.py:Class.")
    if not colon:
        return level
    if count.isascii() and count.isdigit() and 1 <= int(count[:12]) <= MAX_SIMULATIONS:
        return replace(level, simulations=int(count))
    raise BricabracError(f"in {quote(spec)}, N of {name}:N must be from 1 to {MAX_SIMULATIONS}")


def check_simulations(count: object) -> int | None:
    if count is None or (type(count) is int and 1 <= count <= MAX_SIMULATIONS):
        return count
    raise BricabracError(
        f"simulations must be a whole number from 1 to {MAX_SIMULATIONS}, not {quote(count)}"
    )
