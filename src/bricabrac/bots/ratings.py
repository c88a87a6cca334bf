"""The levels' ratings in each game, as `training/ratings.py` has measured them."""

import json
from functools import cache
from pathlib import Path

from bricabrac.engine.contract import Rulebook

PAR = 1000  # the rating of `normal`, of a new player, and of a bot that has not been measured


def file_of(book: Rulebook) -> Path:
    return book.folder / "bot" / "ratings.json"


@cache
def ratings_of(book: Rulebook) -> dict[str, int]:
    path = file_of(book)
    return json.loads(path.read_text("utf-8")) if path.exists() else {}
