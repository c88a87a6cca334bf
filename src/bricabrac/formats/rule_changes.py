"""How one edition's rules differ from another's, as phrases."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from typing import Any

from bricabrac.formats.edition import Edition
from bricabrac.text.phrases import Phrase, catalogue, phrase


def rule_changes(base: Edition, edition: Edition) -> list[Phrase]:
    """A phrase for each key in which `edition` differs from `base`, except the name."""
    before, changes = base.to_dict(), []
    for key, now in edition.to_dict().items():
        if key != "name" and now != before[key]:
            own = f"{edition.game}.key.{key}"
            label = _text(own) or _text(f"edition.key.{key}") or key
            told = phrase("edition.change", key=label, change=_change(now, before[key]))
            changes.append(_text(f"{own}.{now}".lower()) or told)
    return changes


def nearest_built_in(edition: Edition) -> Edition:
    """The built-in edition that differs from this one in the fewest keys."""
    built_in = map(edition.built_in, edition.built_in_names())
    return min(built_in, key=lambda base: len(rule_changes(base, edition)))


def _text(key: str) -> Phrase | None:
    return phrase(key, n=2) if key in catalogue() else None


def _change(now: Any, was: Any) -> object:
    if isinstance(now, dict):
        return _listed(
            [
                phrase("edition.of_kind", kind=_words(kind), change=_change(now[kind], was[kind]))
                for kind in now
                if now[kind] != was[kind]
            ]
        )
    if isinstance(now, list) and now and isinstance(now[0], dict):
        fresh = Counter(map(str, now)) - Counter(map(str, was))
        return phrase("edition.cards", n=len(now), was=len(was), fresh=fresh.total())
    return phrase("edition.instead", now=_words(now), was=_words(was))


def _words(value: object) -> object:
    if isinstance(value, list):
        return _listed([*map(_words, value)] or [phrase("nothing")])
    return _text(f"item.{value}") or value


def _listed(parts: Sequence[object]) -> object:
    return reduce(lambda told, part: phrase("edition.and", first=told, rest=part), parts)
