"""Klunker and Fundstücke: two tabletop games to play, learn and study."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from bricabrac.errors import BricabracError, EditionError, IllegalMoveError, RecordError

if TYPE_CHECKING:
    from bricabrac.api import Bot, Candidate, Game, View, analyse, load_game, make_bot, new_game

__all__ = [
    "Bot",
    "BricabracError",
    "Candidate",
    "EditionError",
    "Game",
    "IllegalMoveError",
    "RecordError",
    "View",
    "analyse",
    "load_game",
    "make_bot",
    "new_game",
]


def __getattr__(name: str) -> Any:
    # The engine loads on first use, so that `bricabrac --help` is instant.
    if name in ("gymnasium", "lab", "pettingzoo"):
        return import_module(f"bricabrac.{name}")
    if name not in __all__:
        raise AttributeError(f"module 'bricabrac' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module("bricabrac.api"), name)
    return value


def __dir__() -> list[str]:
    return __all__
