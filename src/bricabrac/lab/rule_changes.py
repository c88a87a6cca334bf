"""How one edition's rules differ from another's, in English."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from bricabrac.formats.edition import Edition
from bricabrac.text.phrases import catalogue, phrase, say


def rule_changes(base: Edition, edition: Edition) -> Iterator[str]:
    before = base.to_dict()
    for key, now in edition.to_dict().items():
        if key != "name" and now != before[key]:
            own = f"{edition.game}.key.{key}"
            label = _text(own) or _text(f"edition.key.{key}") or key
            yield _text(f"{own}.{now}") or f"{label}: {_change(now, before[key])}."


def _text(key: str) -> str:
    return say(phrase(key, n=2)) if key in catalogue() else ""


def _change(now: Any, was: Any) -> str:
    if isinstance(now, dict):
        kinds = [kind for kind in now if now[kind] != was[kind]]
        return ", ".join(f"{_words(kind)} {_change(now[kind], was[kind])}" for kind in kinds)
    if isinstance(now, list) and now and isinstance(now[0], dict):
        fresh = Counter(map(str, now)) - Counter(map(str, was))
        return say(phrase("edition.cards", n=len(now), was=len(was), fresh=fresh.total()))
    return say(phrase("edition.instead", now=_words(now), was=_words(was)))


def _words(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_words, value)) or _text("nothing")
    return _text(f"item.{value}") or str(value)
