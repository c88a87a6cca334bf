"""The games, by name. Every list of games comes from here."""

import copyreg
import logging
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path

from bricabrac.bots.expert.inputs import game_expert
from bricabrac.bots.policy import game_bot
from bricabrac.bots.trials import game_coach
from bricabrac.engine.contract import (
    Bot,
    CompiledCoach,
    CompiledExpert,
    CompiledLab,
    Rulebook,
    Rules,
)
from bricabrac.engine.kernel import rules
from bricabrac.engine.measures import lab
from bricabrac.errors import BricabracError, EditionError, quote
from bricabrac.formats import files
from bricabrac.formats.edition import MAX_BYTES, Edition, parse_toml
from bricabrac.formats.problems import blame, refuse, suggest
from bricabrac.games import BUILT_IN, installed
from bricabrac.games.violations import violations_of
from bricabrac.jit.dispatch import connect
from bricabrac.text.phrases import add_catalogues, phrase, without_umlauts

GAMES: dict[str, Rulebook] = {}


def register(book: Rulebook) -> Rulebook:
    """Make a game known, or raise `BricabracError` with all that it lacks."""
    if book in GAMES.values():
        return book
    if violations := list(violations_of(book, GAMES.values())):
        raise BricabracError(f"{book.title} cannot be registered: {'; '.join(violations)}")
    connect(rules, Rules, book.state, book.rules)
    if book.bot:
        connect(game_bot, Bot, book.state, book.bot)
    if book.expert:
        connect(game_expert, CompiledExpert, book.state, book.expert)
    if book.coach:
        connect(game_coach, CompiledCoach, book.state, book.coach)
    if book.lab:
        connect(lab, CompiledLab, book.state, book.lab)
    add_catalogues(book.folder / "locales")
    GAMES[book.name] = book
    return book


def load(module: str) -> Rulebook:
    return register(import_module(module).BOOK)


def find_game(name: str) -> Rulebook:
    for book in GAMES.values():
        if without_umlauts(name) in book.edition.SPELLINGS:
            return book
    raise refuse(
        [phrase("file.no_game", name=quote(name), advice=suggest(name, GAMES))], BricabracError
    )


def edition_of_any_game(data: Mapping[str, object]) -> Edition:
    if "game" not in data:
        lines = " or ".join(f'game = "{name}"' for name in GAMES)
        raise EditionError(f"'game' is missing. Start the file with {lines}, above any [heading].")
    with blame("game"):
        book = find_game(str(data["game"]))
    return book.edition.resolve(data)


def read_edition(path: Path) -> Edition:
    with blame(str(path)):
        return edition_of_any_game(parse_toml(files.read_bytes(path, MAX_BYTES)))


def _load_installed() -> None:
    for name, module in installed().items():
        try:
            load(module)
        except Exception as error:  # another project's bug must not stop the other games
            if name in BUILT_IN:
                raise
            logging.getLogger("bricabrac").warning("The game %s is left out: %s", name, error)


# A game has only one rulebook, so copying or pickling it stores just its module's name.
copyreg.pickle(Rulebook, lambda book: (load, (book.module,)))
_load_installed()
