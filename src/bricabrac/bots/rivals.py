"""A game's rivals, from its `bot/rivals.toml`. Each is a level with a few weights changed."""

import math
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from pydantic import BaseModel, ConfigDict

from bricabrac.bots.levels import Level, Method, parse_level
from bricabrac.bots.ratings import ratings_of
from bricabrac.engine.contract import Rulebook
from bricabrac.text.phrases import Phrase


class Habit(BaseModel):
    """How to spot a rival's habit: each story phrase with the key `say` that fits is one case."""

    model_config = ConfigDict(extra="forbid")

    say: str
    item: str | None = None  # the phrase's items must include this one
    # The values that each fact may have. Of a list by seat, only the rival's entry is checked.
    facts: dict[str, list[int]] = {}

    def count(self, story: Iterable[Phrase], seat: int) -> int:
        return sum(self._fits(said, seat) for said in story if said["say"] == self.say)

    def _fits(self, said: Mapping[str, Any], seat: int) -> bool:
        own = {key: said[key][seat] if type(said[key]) is list else said[key] for key in self.facts}
        return (
            said.get("seat", seat) == seat
            and (self.item is None or self.item in said["items"])
            and all(own[key] in values for key, values in self.facts.items())
        )


class Rival(BaseModel):
    """A bot with a name and a habit. `benchmarks/rivals.py` measures its `rating` and `times`."""

    model_config = ConfigDict(extra="forbid")

    id: str
    name: str
    level: str  # such as "easy" or "expert:300"
    blur: float | None = None  # replaces the level's own blur
    adds: dict[str, float | tuple[float, ...]]  # what is added to the heuristic's weights
    habit: Habit
    rating: int
    times: float  # it shows its habit this many times as often as the plain level does

    @property
    def plays_as(self) -> Level:
        level = parse_level(self.level)
        blur = level.blur if self.blur is None else self.blur
        return replace(level, blur=blur, adds=tuple(self.adds.items()))


@cache
def rivals_of(book: Rulebook) -> Mapping[str, Rival]:
    """A game's rivals by id, the weakest first."""
    file = book.folder / "bot" / "rivals.toml"
    listed = tomllib.loads(file.read_text("utf-8")) if file.exists() else {}
    rivals = [Rival(id=id, **facts) for id, facts in listed.items()]
    return {rival.id: rival for rival in sorted(rivals, key=lambda rival: rival.rating)}


def rivals_near(book: Rulebook, level: Level) -> list[str]:
    """The ids of the rivals who can sit in for a level, the nearest in rating first.

    Rivals who are at least as near to a stronger level come last, so that two levels get different
    tables. A level that does not search gets no rival who does. `random` gets no rivals at all.
    """
    if level.method == Method.RANDOM or (rating := ratings_of(book).get(level.name)) is None:
        return []
    stronger = min((each for each in ratings_of(book).values() if each > rating), default=math.inf)

    def distance(rival: Rival) -> tuple[bool, int]:
        return rival.rating >= (rating + stronger) / 2, abs(rival.rating - rating)

    rivals = [each for each in rivals_of(book).values() if each.plays_as.method <= level.method]
    return [each.id for each in sorted(rivals, key=distance)]


def all_ratings(book: Rulebook) -> dict[str, int]:
    """The ratings of the levels by name, and of the rivals by id."""
    return ratings_of(book) | {id: rival.rating for id, rival in rivals_of(book).items()}
