"""Klunker and Fundstücke: two tabletop games to play, learn and study."""

from importlib import import_module
from typing import TYPE_CHECKING

from bricabrac.errors import BricabracError, EditionError, IllegalMoveError, RecordError

if TYPE_CHECKING:
    from bricabrac import gymnasium as gymnasium
    from bricabrac import lab as lab
    from bricabrac import pettingzoo as pettingzoo
    from bricabrac.api import (
        Bot,
        Candidate,
        FundstueckeView,
        Game,
        KlunkerView,
        View,
        actions,
        analyse,
        encode,
        load_game,
        make_bot,
        new_game,
    )
    from bricabrac.client import visit

__all__ = [
    "Bot",
    "BricabracError",
    "Candidate",
    "EditionError",
    "FundstueckeView",
    "Game",
    "IllegalMoveError",
    "KlunkerView",
    "RecordError",
    "View",
    "actions",
    "analyse",
    "encode",
    "load_game",
    "make_bot",
    "new_game",
    "visit",
]


def _load(name: str) -> object:
    # The engine loads on first use, so that `bricabrac --help` is instant.
    if name in ("gymnasium", "lab", "pettingzoo"):
        return import_module(f"bricabrac.{name}")
    if name not in __all__:
        raise AttributeError(f"module 'bricabrac' has no attribute {name!r}")
    module = import_module("bricabrac.client" if name == "visit" else "bricabrac.api")
    value = globals()[name] = getattr(module, name)
    return value


if not TYPE_CHECKING:  # to a checker it would make every misspelt name exist
    __getattr__ = _load


def __dir__() -> list[str]:
    return __all__
