"""Phrases: what happened or went wrong, as data that any language can word.

The page and the terminal share one catalogue, so the English exists once.
"""

import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

Phrase = dict[str, Any]
Pile = dict[str, int]

WEB = Path(__file__).parent.parent / "web"
_BIDI_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def phrase(key: str, /, **facts: Any) -> Phrase:
    return {"say": key, **facts}


def pile(names: Sequence[str], counts: Any) -> Pile:
    return {name: count for name, count in zip(names, counts.tolist(), strict=True) if count > 0}


@cache
def catalogue(language: str = "en") -> dict[str, Any]:
    texts: dict[str, Any] = {}
    for path in sorted(WEB.rglob(f"{language}.json")):
        texts |= json.loads(path.read_text("utf-8"))
    return texts


def say(said: Mapping[str, Any], names: Sequence[str] = ()) -> str:
    """A phrase in English. A fact's name decides how it is written."""

    def write(found: re.Match[str]) -> str:
        key, value = found[1], said[found[1]]
        if key in ("seat", "other"):
            return printable(names[value])
        if key == "seats":
            return _list([printable(names[seat]) for seat in value])
        if key == "picks":
            return ", ".join(f"{printable(names[s])} {card}" for s, card in enumerate(value))
        if key == "item":
            return say(phrase(f"item.{value}", n=1))
        if key == "items":
            return say_pile(value)
        return printable(str(value))

    text = catalogue()[said["say"]]
    if isinstance(text, dict):
        text = text["one" if said["n"] == 1 else "other"]
    return re.sub(r"\{(\w+)\}", write, text)


def say_pile(items: Mapping[str, int]) -> str:
    parts = [f"{n} {say(phrase(f'item.{item}', n=n))}" for item, n in items.items()]
    return _list(parts) or say(phrase("nothing"))


def printable(text: str) -> str:
    """Text that cannot steer a terminal."""
    return "".join(
        "\ufffd" if unicodedata.category(c) in ("Cc", "Cs") or c in _BIDI_CONTROLS else c
        for c in text
    )


def tidy(text: str) -> str:
    """A name or a move as it was meant, whatever its letter case and spare spaces."""
    return " ".join(unicodedata.normalize("NFC", text).lower().split())


def _list(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
