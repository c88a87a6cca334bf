"""The tables that a player climbs through, from `bot/climb.toml`. The page calls it the ladder."""

import tomllib
from collections.abc import Sequence
from functools import cache

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from bricabrac.engine.contract import Rulebook


class Rung(TypedDict):
    edition: str
    rivals: list[str]


@cache
def rungs_of(book: Rulebook) -> Sequence[Rung]:
    """Rung 1 is first."""
    file = book.folder / "bot" / "climb.toml"
    rungs = tomllib.loads(file.read_text("utf-8"))["rungs"] if file.exists() else []
    return TypeAdapter(list[Rung]).validate_python(rungs)
