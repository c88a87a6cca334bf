"""Klunker and Fundstücke: two tabletop games to play, learn and study.

Start a game with `new_game`, and make its moves with `Game.play`. Seats count from 0, and moves are
text, such as "show ring" or "pick 3". A `View` is what one seat knows. A bot is any object whose
`choose(view)` returns a legal move.

Where to go next, with `help(bricabrac.NAME)`:

    new_game, load_game, Game       Play, save and load a game.
    KlunkerView, FundstueckeView    Each game's moves, and what a seat sees.
    Bot, make_bot                   Write a bot, or get a built-in one.
    analyse                         Ask the coach for the best turns.
    visit                           Let a bot play at a table on a server.
    lab                             Simulate many games, and rank bots.
    actions, encode                 Moves and views as numbers, for learning.
    gymnasium, pettingzoo           Environments for training.
    openspiel                       The games in OpenSpiel. Import this module first.

The names in `__all__` and the four modules listed here are public, and keep working in later
releases. Every other module is private. Bad input raises `BricabracError`.

The first game after installing takes some seconds to start, because the engine is compiled then. To
play in the browser, run the command `bricabrac`.

Example:
    >>> import bricabrac
    >>> game = bricabrac.new_game("klunker", players=4, seed=7)
    >>> bot = bricabrac.make_bot("normal", seed=1)
    >>> while not game.is_over:
    ...     seat = game.to_move[0]
    ...     game.play(seat, bot.choose(game.view(seat)))
    >>> game.scores[game.winners[0]] == max(game.scores)
    True
"""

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


if not TYPE_CHECKING:  # a type checker that saw this would accept every misspelt name
    __getattr__ = _load


def __dir__() -> list[str]:
    return __all__
