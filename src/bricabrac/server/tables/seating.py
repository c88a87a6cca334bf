"""Taking seats and leaving them. The functions return the entries to store."""

import hashlib
import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

from bricabrac.engine.contract import Rulebook
from bricabrac.engine.match import Draws, Match, name_players
from bricabrac.errors import BricabracError, quote
from bricabrac.formats.edition import Edition
from bricabrac.formats.problems import suggest
from bricabrac.server.keys import Digest
from bricabrac.server.refusal import Refusal
from bricabrac.server.tables.bot_seats import spare_bots
from bricabrac.server.tables.entries import (
    Abandon,
    Arrange,
    Arrive,
    Entry,
    Open,
    Release,
    Seat,
    Settings,
    Start,
)
from bricabrac.server.tables.names import told_apart
from bricabrac.server.tables.table import Table, new_match
from bricabrac.text.phrases import say, tidy


class EditionChoice(NamedTuple):
    """A table's edition, its id if it is a saved one, and whether the club counts its games."""

    edition: Edition
    saved: str | None = None
    counts: bool | None = None

    @property
    def stored(self) -> dict[str, Any]:
        return {"edition": self.edition.to_dict(), "saved": self.saved, "counts": self.counts}


def new_token(table: str = "", key: str | None = None) -> str:
    """A random token, or with `key` a token that follows from the table and the key.

    Only a token's digest is stored, so a repeated join can get its token only by deriving it again.
    """
    if key is None:
        return secrets.token_urlsafe(32)
    return hashlib.sha256(f"token {table} {key}".encode()).hexdigest()


def empty_seat(bots: Sequence[Seat], kind: str) -> Seat:
    seats = {"human": Seat()} | {tidy(seat.bot or ""): seat for seat in bots}
    if tidy(kind) not in seats:
        raise BricabracError(f"a seat cannot be {quote(kind)}. {say(suggest(kind, seats))}")
    return seats[tidy(kind)]


def seat_host(bots: Sequence[Seat], kinds: Sequence[str], name: str, digest: Digest) -> list[Seat]:
    seats = _sit_down([empty_seat(bots, kind) for kind in kinds], name, digest)
    if not seats:
        raise Refusal(422, "needs_human")
    return seats


def join(table: Table, name: str, digest: Digest, draws: Draws) -> list[Entry]:
    if table.find(digest) is not None:
        return []
    seats = _sit_down(table.seats, name, digest)
    if not seats or table.match:
        raise Refusal(409, "full")
    return _arrange(table, seats, table.settings, draws)


def find_seat(table: Table, place: int, id: str | None) -> int:
    """The current place of the seat with this id, or `place` if no id is given.

    The id "new" stands for a seat to add at the end.
    """
    ids = [*(seat.id for seat in table.seats), "new"]
    if id is not None and (id not in ids or (id == "new" and place != len(table.seats))):
        raise Refusal(409, "seat_changed")
    return place if id is None else ids.index(id)


def change_seat(
    table: Table, digest: Digest | None, place: int, seat: Seat | None, draws: Draws
) -> list[Entry]:
    """Put `seat` at a place, or add it after the last place. With None, remove that place."""
    leaving = table.seat_of(digest) == place and seat is not None and seat.is_free
    _check_waiting(table, digest, as_host=not leaving)
    if seat is None or place != len(table.seats):
        table.check_seat(place)
    seats = list(table.seats)
    seats[place : place + 1] = [] if seat is None else [seat]
    return _arrange(table, seats, table.settings, draws)


def change_rules(
    table: Table,
    digest: Digest | None,
    choice: EditionChoice | None,
    settings: Settings,
    draws: Draws,
) -> list[Entry]:
    _check_waiting(table, digest, as_host=True)
    return _arrange(table, table.seats, settings, draws, choice)


def follow_choice(table: Table, was: Edition, choice: EditionChoice, draws: Draws) -> list[Entry]:
    """Update a waiting room after its saved edition or its club's choice has changed.

    Nothing happens if the table has meanwhile changed from the edition `was` to another.
    """
    if table.match or table.edition != was or choice == (was, table.saved, table.counts):
        return []
    return _arrange(table, table.seats, table.settings, draws, choice)


def start(table: Table, digest: Digest | None, draws: Draws, is_deserted: bool) -> list[Entry]:
    """Anyone seated may start, so that the table does not depend on its host.

    If the host has left, free seats are removed, and bots are added if the edition needs more.
    """
    table.seat_of(digest)
    if table.match:
        return []
    if len(taken := [seat for seat in table.seats if not seat.is_free]) < len(table.seats):
        if not is_deserted:
            raise Refusal(409, "free_seats")
        bots = spare_bots(table.book, taken, max(0, table.edition.min_players - len(taken)))
        at_once = table.settings.model_copy(update={"auto_start": True})
        return _arrange(table, [*taken, *bots], at_once, draws)
    return [Start(lines=draw_first(new_match(table.book, table.edition, table.seats), draws).log)]


def abandon(table: Table, digest: Digest | None, draws: Draws) -> list[Entry]:
    """Leave the game for good. Before the start, this only frees the seat."""
    seat = table.seat_of(digest)
    if table.status == "waiting":
        return change_seat(table, digest, seat, Seat(), draws)
    return [] if table.status == "over" or seat in table.abandoned else [Abandon(seat=seat)]


def release(table: Table, digest: Digest, new: Digest) -> list[Entry]:
    """Give a seat up. Refused in a club, a deal or the ladder, where it matters who sits there."""
    if table.club or table.deal or table.rung:
        raise Refusal(409, "seat_is_bound")
    return [Release(seat=table.seat_of(digest), digest=new)]


def arrive(table: Table, digest: Digest | None) -> list[Entry]:
    seat = table.find(digest)
    return [Arrive(seat=seat)] if seat is not None and seat in table.awaited else []


def _sit_down(seats: Sequence[Seat], name: str, digest: Digest) -> list[Seat] | None:
    """The seats, with the person in a random free seat. None if no seat is free."""
    if not (free := [place for place, seat in enumerate(seats) if seat.is_free]):
        return None
    place, name = secrets.choice(free), told_apart(name, [seat.name for seat in seats])
    return [*seats[:place], Seat(name=name, digest=digest), *seats[place + 1 :]]


def fit(seats: Sequence[Seat], edition: Edition) -> list[Seat]:
    """Add or remove seats to suit an edition. Free seats go first, then bots, never a person."""
    spare = [place for place, seat in enumerate(seats) if seat.name is None]
    if len(seats) - len(spare) > edition.max_players:
        raise Refusal(422, "too_many_people", n=edition.max_players)
    spare.sort(key=lambda place: (not seats[place].is_free, -place))
    gone = spare[: max(0, len(seats) - edition.max_players)]
    kept = [seat for place, seat in enumerate(seats) if place not in gone]
    return kept + [Seat()] * (edition.min_players - len(kept))


def _check_waiting(table: Table, digest: Digest | None, as_host: bool) -> None:
    if not table.seats[table.seat_of(digest)].host and as_host:
        raise Refusal(403, "host_only")
    if table.match:
        raise Refusal(409, "started")


def check_seats(book: Rulebook, edition: Edition, seats: Sequence[Seat]) -> tuple[Seat, ...]:
    name_players(book, edition, len(seats))
    if all(seat.bot for seat in seats):
        raise Refusal(422, "needs_human")
    return with_host(seats)


def with_host(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """The seats, with the first person as the host if there is no host."""
    if any(seat.host for seat in seats):
        return tuple(seats)
    first = next((seat for seat in seats if seat.digest), None)
    return tuple(s.model_copy(update={"host": True}) if s is first else s for s in seats)


def _arrange(
    table: Table,
    seats: Sequence[Seat],
    settings: Settings,
    draws: Draws,
    choice: EditionChoice | None = None,
) -> list[Entry]:
    edition = choice.edition if choice else table.edition
    checked = check_seats(table.book, edition, fit(seats, edition) if choice else seats)
    entry = Arrange(seats=checked, settings=settings, **choice.stored if choice else {})
    return [entry, *start_if_due(table.book, edition, entry, draws)]


def start_if_due(
    book: Rulebook, edition: Edition, entry: Open | Arrange, draws: Draws
) -> list[Entry]:
    if not entry.settings.auto_start or any(seat.is_free for seat in entry.seats):
        return []
    return [Start(lines=draw_first(new_match(book, edition, entry.seats), draws).log)]


def draw_first(match: Match, draws: Draws) -> Match:
    match.settle(draws)
    if match.is_over:
        raise Refusal(422, "nothing_left")
    return match
