"""The seats' names, which always tell them apart."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count

from bricabrac.server.tables.entries import Seat

BOT_NAMES = ("Opal", "Jade", "Onyx", "Beryl", "Coral", "Amber")  # by seat
_SPARE_BOT_NAMES = ("Topaz", "Agate", "Garnet", "Pearl", "Jasper")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def names_of(seats: Sequence[Seat]) -> list[str | None]:
    """A different name for each seat, and None for a free seat.

    People are named first, so a bot makes way for a person of its name. Records and old tables may
    repeat a name, which then gets a number.

    A bot that the host has added goes by its own name only if it has a single seat. With several
    seats it gets stock names, since a phone would cut the numbers off.
    """
    names: list[str | None] = []
    for seat in seats:
        names.append(None if seat.name is None else told_apart(seat.name, names))
    for place, seat in enumerate(seats):
        if seat.bot_name:
            names[place] = told_apart(seat.bot_name, names)
        elif seat.bot and seat.has_own_bot and [s.bot for s in seats].count(seat.bot) == 1:
            names[place] = told_apart(seat.bot, names)
        elif seat.bot:
            taken = _looks_of(names)
            choices = BOT_NAMES[place], *_SPARE_BOT_NAMES
            names[place] = next(name for name in choices if _look(name) not in taken)
    return names


def told_apart(name: str, others: Iterable[str | None]) -> str:
    """The name, with a number added if it looks blank or looks like one of the others."""
    return _Register(others).add(name)


def all_told_apart(names: Iterable[str]) -> Iterator[str]:
    return map(_Register(()).add, names)


class _Register:
    def __init__(self, names: Iterable[str | None]) -> None:
        self._taken = {"", *_looks_of(names)}
        # For each look its next number, so that many equal names cost no more than different ones.
        self._numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(2))

    def add(self, name: str) -> str:
        if (look := _look(name)) not in self._taken:
            self._taken.add(look)
            return name
        number = next(n for n in self._numbers[look] if f"{look}{n}" not in self._taken)
        self._taken.add(f"{look}{number}")
        return f"{name} {number}"


def _looks_of(names: Iterable[str | None]) -> Collection[str]:
    return {_look(name) for name in names if name}


@lru_cache(1024)
def _look(name: str) -> str:
    """A name as it looks to a reader: without letter case, spaces and invisible characters."""
    return "".join(
        letter
        for letter in unicodedata.normalize("NFKC", name).casefold()
        if unicodedata.category(letter) not in ("Cf", "Mn", "Zs") and letter not in _BLANK_LETTERS
    )
