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
    """What counts as a case of it: a phrase of the story with this key, and with these facts."""

    model_config = ConfigDict(extra="forbid")

    say: str
    item: str | None = None  # one of the phrase's items
    facts: dict[str, list[int]] = {}  # what each may be. Of a fact by seat, the rival's counts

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
    """`benchmarks/rivals.py` measures `rating` and `times`."""

    model_config = ConfigDict(extra="forbid")

    id: str
    name: str
    level: str  # such as "easy" or "expert:300"
    blur: float | None = None  # in place of the level's
    adds: dict[str, float | tuple[float, ...]]  # to the heuristic's weights
    habit: Habit
    rating: int
    times: float  # as often as the plain level shows the habit

    @property
    def plays_as(self) -> Level:
        level = parse_level(self.level)
        blur = level.blur if self.blur is None else self.blur
        return replace(level, blur=blur, adds=tuple(self.adds.items()))


@cache
def rivals_of(book: Rulebook) -> Mapping[str, Rival]:
    """By id, the weakest first."""
    file = book.folder / "bot" / "rivals.toml"
    listed = tomllib.loads(file.read_text("utf-8")) if file.exists() else {}
    rivals = [Rival(id=id, **facts) for id, facts in listed.items()]
    return {rival.id: rival for rival in sorted(rivals, key=lambda rival: rival.rating)}


def rivals_near(book: Rulebook, level: Level) -> list[str]:
    """The ids of those who can sit in for a level, the nearest in rating first.

    Those who are as near to a stronger level come last, so that two levels get different tables. A
    level that answers at once gets only rivals who do so too. `random` gets none.
    """
    if level.method == Method.RANDOM or (rating := ratings_of(book).get(level.name)) is None:
        return []
    stronger = min((each for each in ratings_of(book).values() if each > rating), default=math.inf)

    def distance(rival: Rival) -> tuple[bool, int]:
        return rival.rating >= (rating + stronger) / 2, abs(rival.rating - rating)

    rivals = [each for each in rivals_of(book).values() if each.plays_as.method <= level.method]
    return [each.id for each in sorted(rivals, key=distance)]


def all_ratings(book: Rulebook) -> dict[str, int]:
    """Of the levels, and of the rivals by id."""
    return ratings_of(book) | {id: rival.rating for id, rival in rivals_of(book).items()}
