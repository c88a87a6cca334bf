"""Opening a table and seating everyone. Each function gives the entries that it calls for."""

import base64
import hashlib
import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from bricabrac.bots.levels import LEVELS
from bricabrac.engine.contract import Rulebook
from bricabrac.engine.game import unpredictable
from bricabrac.engine.match import Match, name_players
from bricabrac.errors import BricabracError, quote, suggest
from bricabrac.formats.edition import Edition, blame, parse_toml
from bricabrac.server.refusal import Refusal
from bricabrac.server.tables.table import Entry, Seat, Settings, Table
from bricabrac.text.phrases import tidy


def new_table_id() -> str:
    return base64.b32encode(secrets.token_bytes(15)).decode().lower()


def new_token(table: str = "", key: str | None = None) -> str:
    """Only a token's digest is stored, so the same key must lead to the same token."""
    if key is None:
        return secrets.token_urlsafe(32)
    return hashlib.sha256(f"token {table} {key}".encode()).hexdigest()


def choose_edition(
    book: Rulebook, edition: str | Mapping[str, Any] | None, file: bytes | None = None
) -> Edition:
    """Unlike `Edition.load`, this never reads a path."""
    if file is None and not isinstance(edition, Mapping):
        return book.edition.built_in("standard" if edition is None else edition)
    with blame("edition"):
        return book.edition.resolve(
            edition if isinstance(edition, Mapping) else parse_toml(file or b"")
        )


def empty_seat(kind: str) -> Seat:
    kinds = ["human", *LEVELS]
    if tidy(kind) not in kinds:
        raise BricabracError(f"a seat cannot be {quote(kind)}. {suggest(kind, kinds)}")
    return Seat(bot=None if tidy(kind) == "human" else tidy(kind))


def seat_host(kinds: Sequence[str], name: str, token: str) -> list[Seat]:
    seats = [empty_seat(kind) for kind in kinds]
    free = [place for place, seat in enumerate(seats) if seat.is_free]
    if not free:
        raise Refusal(422, "needs_human")
    seats[secrets.choice(free)] = Seat(name, token=token, host=True)
    return seats


def open_table(
    book: Rulebook, edition: Edition, seats: Sequence[Seat], settings: Settings,
    lines: Sequence[str] = (), closed: bool = False,
) -> list[Entry]:  # fmt: skip
    """A new table, whose game begins after `lines`."""
    blank = Table("", book, edition)
    first, *rest = _arrange(blank, seats, settings, lines=lines, closed=closed)
    return [
        first | {"kind": "open", "game": book.name, "edition": edition.to_dict(), "closed": closed},
        *rest,
    ]


def join(table: Table, name: str, token: str) -> list[Entry]:
    if table.find(token) is not None:
        return []
    seats = list(table.seats)
    free = [place for place, seat in enumerate(seats) if seat.is_free]
    if not free or table.match:
        raise Refusal(409, "full")
    seats[secrets.choice(free)] = Seat(name, token=token)
    return _arrange(table, seats, table.settings)


def change_seat(table: Table, token: str | None, place: int, kind: str | None) -> list[Entry]:
    """Free a seat, give it to a bot, add one at the end, or with None remove it."""
    leaving = table.seat_of(token) == place and kind == "human"
    _check_waiting(table, token, as_host=not leaving)
    if kind is None or place != len(table.seats):
        table.check_seat(place)
    seats = list(table.seats)
    seats[place : place + 1] = [] if kind is None else [empty_seat(kind)]
    return _arrange(table, seats, table.settings)


def change_rules(
    table: Table, token: str | None, edition: Edition | None, settings: Mapping[str, Any]
) -> list[Entry]:
    _check_waiting(table, token, as_host=True)
    return _arrange(table, table.seats, table.settings._replace(**settings), edition)


def start(table: Table, token: str | None) -> list[Entry]:
    """Anyone seated may start a full table, so that it does not depend on its host."""
    table.seat_of(token)
    if table.match:
        return []
    if any(seat.is_free for seat in table.seats):
        raise Refusal(409, "free_seats")
    return [_first_draws(table.new_match())]


def rematch_of(table: Table) -> list[Entry]:
    """The same people with the same tokens, one seat further on."""
    table.finished_match()
    seats = [seat._replace(stand_in=False) for seat in (table.seats[-1], *table.seats[:-1])]
    return open_table(table.book, table.edition, seats, table.settings._replace(auto_start=True))


def _check_waiting(table: Table, token: str | None, as_host: bool) -> None:
    if not table.seats[table.seat_of(token)].host and as_host:
        raise Refusal(403, "host_only")
    if table.match:
        raise Refusal(409, "started")


def _arrange(
    table: Table, seats: Sequence[Seat], settings: Settings, edition: Edition | None = None,
    lines: Sequence[str] = (), closed: bool = False,
) -> list[Entry]:  # fmt: skip
    name_players(table.book, edition or table.edition, len(seats))
    if all(seat.bot for seat in seats):
        raise Refusal(422, "needs_human")
    listed = [seat._asdict() for seat in seats]
    if not any(seat.host for seat in seats):
        next((seat for seat in listed if seat["token"]), {})["host"] = True
    entry: Entry = {"kind": "arrange", "seats": listed, "settings": settings._asdict()}
    if edition:
        entry["edition"] = edition.to_dict()
    if closed:
        return [entry, {"kind": "start", "lines": list(lines)}]
    if not settings.auto_start or any(seat.is_free for seat in seats):
        return [entry]
    return [entry, _first_draws(table.after(entry).new_match(), lines)]


def _first_draws(match: Match, lines: Sequence[str] = ()) -> Entry:
    for line in lines:
        match.follow(line)
    match.settle(unpredictable)
    if match.is_over:
        raise Refusal(422, "nothing_left")
    return {"kind": "start", "lines": match.log}
