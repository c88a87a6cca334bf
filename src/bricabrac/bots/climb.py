"""The series of tables that the page calls the ladder, from a game's `bot/climb.toml`."""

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
    """The ladder's tables, from the bottom up."""
    file = book.folder / "bot" / "climb.toml"
    rungs = tomllib.loads(file.read_text("utf-8"))["rungs"] if file.exists() else []
    return TypeAdapter(list[Rung]).validate_python(rungs)
