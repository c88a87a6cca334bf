"""How a game ends for each seat, and whether that counts for a rating."""

from functools import cache
from typing import Literal

from bricabrac.engine.contract import Rulebook
from bricabrac.server.tables.table import Table

Unrated = Literal[
    "lesson", "record", "branch", "house_rules", "own_bot", "again", "hints", "alone", "friendly"
]


@cache
def _built_in(book: Rulebook) -> set[bytes]:
    return {book.edition.built_in(name).as_json for name in book.edition.built_in_names()}


def has_house_rules(table: Table) -> bool:
    """A file may take a built-in edition's name, so that does not decide."""
    return table.edition.as_json not in _built_in(table.book)


def why_unrated(table: Table) -> Unrated | None:
    """A game counts among a club's members, or for one player against bots."""
    people = sum(not seat.bot for seat in table.seats)
    reasons: dict[Unrated, object] = {
        "lesson": table.script,
        "record": table.closed and not table.abandoned,
        "friendly": not table.club and people > 1,
        "branch": table.branched,
        "house_rules": has_house_rules(table),
        "own_bot": any(seat.has_own_bot for seat in table.seats),
        "again": table.deal and table.deal.again,
        # In a club it is the setting, or a loser could void the game by asking.
        "hints": table.settings.hints if table.club else table.helped,
        "alone": table.club and people < 2,
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


def places_at(table: Table) -> list[int] | None:
    """From 1. Equal scores share a place, and those who abandoned come last, the first lowest."""
    match, left = table.match, [*table.abandoned]
    if not match or not (match.is_over or (table.closed and left)):  # a record may be unfinished
        return None
    merits = [
        (0, left.index(seat)) if seat in left else (1, score)
        for seat, score in enumerate(match.scores)
    ]
    return [1 + sum(other > merit for other in merits) for merit in merits]
