"""The terms of a daily deal or a challenge: its draws, its seats and its end."""

import datetime as dt
import re
from typing import NamedTuple

from bricabrac.engine.contract import Rulebook
from bricabrac.formats.edition import Edition
from bricabrac.games.registry import GAMES
from bricabrac.server.keys import derive
from bricabrac.server.tables.bot_seats import spare_bots
from bricabrac.server.tables.dealing import draws_in, number_of
from bricabrac.server.tables.entries import Deal, Seat
from bricabrac.server.tables.table import Table

_DAILY_ID = re.compile(r"(.+)-(\d{4}-\d\d-\d\d)(?:-([a-z2-7]{24}))?")


class Terms(NamedTuple):
    deal: Deal
    book: Rulebook
    edition: Edition
    seats: list[Seat]  # the seat that the player will take is free
    day: dt.date | None = None
    source: Table | None = None  # the game that a challenge comes from
    friend: str | None = None  # the table of a first try, if a link to a daily deal names it

    @property
    def seat(self) -> int:
        return [seat.is_free for seat in self.seats].index(True)

    def seats_with(self, own: Seat) -> list[Seat]:
        return [own if seat.is_free else seat for seat in self.seats]


class DailyId(NamedTuple):
    game: str
    day: dt.date
    friend: str | None = None


def read_daily_id(id: str) -> DailyId | None:
    if not (parts := _DAILY_ID.fullmatch(id)):
        return None
    try:
        return DailyId(parts[1], dt.date.fromisoformat(parts[2]), parts[3])
    except ValueError:
        return None


def daily(secret: str, id: str, now: float) -> Terms | None:
    """The daily deal with this id, if any. A game's name means today's, by the server's date."""
    today = dt.date.fromtimestamp(now)
    if not (named := DailyId(id, today) if id in GAMES else read_daily_id(id)):
        return None
    game, day, friend = named
    if game not in GAMES or not dt.date(2000, 1, 1) <= day <= today:
        return None
    book, id = GAMES[game], f"{game}-{day}"
    midnight = dt.datetime.combine(day + dt.timedelta(days=1), dt.time())
    deal = Deal(id=id, until=midnight.timestamp(), seed=derive(secret, id))
    edition = book.edition.built_in("standard")
    seated = spare_bots(book, [], edition.usual_players - 1)
    seated.sort(key=lambda seat: number_of(deal.seed, seat.bot))
    seated.insert(number_of(deal.seed, "seat") % edition.usual_players, Seat())
    return Terms(deal, book, edition, seated, day=day, friend=friend)


def challenge(secret: str, id: str, source: Table) -> Terms:
    """A challenge's terms: the sender's seat and draws.

    Bots stay, and bots replace other people.
    """
    sent = source.challenges[id]
    draws = draws_in(source.finished_match())
    deal = Deal(id=id, until=sent.until, seed=derive(secret, id), draws=draws)
    book = source.book
    spare = iter(spare_bots(book, source.seats, len(source.seats)))
    seated = [
        Seat() if place == sent.seat else _bot_of(seat) or next(spare)
        for place, seat in enumerate(source.seats)
    ]
    edition = source.edition
    if edition.has_house_rules:  # a name that the sender chose must not outlast the sender
        edition = edition.resolve(edition.to_dict() | {"name": "custom"})
    return Terms(deal, book, edition, seated, source=source)


def _bot_of(seat: Seat) -> Seat | None:
    return Seat(bot=seat.bot, bot_name=seat.bot_name) if seat.bot else None
