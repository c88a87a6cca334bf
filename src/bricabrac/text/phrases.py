"""Phrases: what happened or went wrong, as data that can be worded in any language.

The page and the terminal share one catalogue, so each English text is written only once.
"""

import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Required, cast

from typing_extensions import TypedDict

if TYPE_CHECKING:
    from bricabrac.jit import Ints

Pile = dict[str, int]
LOCALES = Path(__file__).with_name("locales")
_folders = [LOCALES]
_BIDI_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


class Phrase(TypedDict, total=False):
    """The key of a text, and the facts that fill it in. A game may add facts of its own."""

    __pydantic_config__ = {"extra": "allow"}  # type: ignore[misc]  # noqa: RUF012

    say: Required[str]
    seat: int
    other: int  # a second seat
    seats: list[int]
    item: str
    items: Pile
    n: int  # decides between singular and plural
    round: int
    line: int  # the line of the log, from 1
    by: str  # who made the move in place of the seat's player


def phrase(key: str, /, **facts: object) -> Phrase:
    return cast(Phrase, {"say": key, **facts})


def pile(names: Sequence[str], counts: "Ints") -> Pile:
    return {name: count for name, count in zip(names, counts.tolist(), strict=True) if count > 0}


def add_catalogues(folder: Path) -> None:
    """Add a game's folder of texts, which has a file for each language."""
    _folders.append(folder)
    catalogue.cache_clear()


@cache
def catalogue(language: str = "en") -> dict[str, str | dict[str, str]]:
    texts: dict[str, str | dict[str, str]] = {}
    for folder in _folders:
        if (path := folder / f"{language}.json").exists():
            texts |= json.loads(path.read_text("utf-8"))
    return texts


def say(said: Mapping[str, Any], names: Sequence[str] = ()) -> str:
    """A phrase in English. A fact's name decides how it is written."""
    names = said.get("names", names)  # a phrase from outside a table has its own names

    def write(found: re.Match[str]) -> str:
        key, value = found[1], said[found[1]]
        if key in ("seat", "other"):
            return printable(names[value])
        if key == "seats":
            return _list([printable(names[seat]) for seat in value])
        if isinstance(value, list):  # one for each seat
            return ", ".join(f"{printable(names[s])} {each}" for s, each in enumerate(value))
        if key == "item":
            return say(phrase(f"item.{value}", n=1))
        if key == "items":
            return say_pile(value)
        if isinstance(value, Mapping):  # a phrase within the phrase
            return say(value, names)
        return printable(str(value))

    text = catalogue()[said["say"]]
    if isinstance(text, dict):
        text = text["one" if said["n"] == 1 else "other"]
    return re.sub(r"\{(\w+)\}", write, text)


def say_pile(items: Mapping[str, int]) -> str:
    parts = [f"{n} {say(phrase(f'item.{item}', n=n))}" for item, n in items.items()]
    return _list(parts) or say(phrase("nothing"))


def printable(text: str) -> str:
    """Text with its control characters replaced, so that it cannot steer a terminal."""
    return "".join(
        "\ufffd" if unicodedata.category(c) in ("Cc", "Cs") or c in _BIDI_CONTROLS else c
        for c in text
    )


def tidy(text: str) -> str:
    """A typed name or move in its normal form: lower case, with single spaces."""
    return " ".join(unicodedata.normalize("NFC", text).lower().split())


def without_umlauts(typed: object) -> str:
    """Like `tidy`, with umlauts spelt out, so that "Stühle" and "Stuehle" are equal."""
    return tidy(str(typed)).replace("ü", "ue").replace("ö", "oe").replace("ä", "ae")


def numbered(names: Sequence[str], start: int = 1) -> list[str]:
    """A name that comes more than once gets its place in the list: "easy (2)"."""
    return [
        f"{name} ({i})" if names.count(name) > 1 else name for i, name in enumerate(names, start)
    ]


def _list(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
