"""Opening a table and seating everyone. Each function gives the entries that it calls for."""

import hashlib
import secrets
import time
from collections.abc import Collection, Mapping, Sequence

from bricabrac.bots.levels import levels_of, stand_in_level
from bricabrac.coach.first_game import LEARNER, first_game_of
from bricabrac.engine.contract import Rulebook
from bricabrac.engine.match import Draws, Match, name_players
from bricabrac.engine.steps import split_step
from bricabrac.errors import BricabracError, quote, suggest
from bricabrac.formats.edition import Edition, blame, parse_toml
from bricabrac.server.refusal import Refusal
from bricabrac.server.tables.dealing import settle
from bricabrac.server.tables.entries import (
    Abandon,
    Arrange,
    Arrive,
    Challenge,
    Deal,
    Entry,
    Open,
    Seat,
    Settings,
    Start,
    Term,
)
from bricabrac.server.tables.names import told_apart
from bricabrac.server.tables.table import Table, new_match
from bricabrac.text.phrases import tidy

CHALLENGE_SECONDS = 7 * 24 * 3600


def new_token(table: str = "", key: str | None = None) -> str:
    """Only a token's digest is stored, so the same key must lead to the same token."""
    if key is None:
        return secrets.token_urlsafe(32)
    return hashlib.sha256(f"token {table} {key}".encode()).hexdigest()


def choose_edition(
    book: Rulebook, edition: str | Mapping[str, object] | None, file: bytes | None = None
) -> Edition:
    """Unlike `Edition.load`, this never reads a path."""
    if file is None and not isinstance(edition, Mapping):
        return book.edition.built_in("standard" if edition is None else edition)
    with blame("edition"):
        return book.edition.resolve(
            edition if isinstance(edition, Mapping) else parse_toml(file or b"")
        )


def empty_seat(book: Rulebook, kind: str) -> Seat:
    kinds = ["human", *levels_of(book)]
    if tidy(kind) not in kinds:
        raise BricabracError(f"a seat cannot be {quote(kind)}. {suggest(kind, kinds)}")
    return Seat(bot=None if tidy(kind) == "human" else tidy(kind))


def seat_host(book: Rulebook, kinds: Sequence[str], name: str, token: str) -> list[Seat]:
    seats = _sit_down([empty_seat(book, kind) for kind in kinds], name, token)
    if not seats:
        raise Refusal(422, "needs_human")
    return seats


def open_table(
    book: Rulebook,
    edition: Edition,
    seats: Sequence[Seat],
    settings: Settings,
    draws: Draws,
    club: str | None = None,
) -> list[Entry]:
    checked, facts = _check_seats(book, edition, seats), edition.to_dict()
    first = Open(game=book.name, edition=facts, seats=checked, settings=settings, club=club)
    return [first, *_start_if_due(book, edition, first, draws)]


def open_at(match: Match, seats: Sequence[Seat], settings: Settings, closed: bool) -> list[Entry]:
    """A new table whose game has got as far as this match."""
    first = Open(
        game=match.book.name,
        edition=match.edition.to_dict(),
        seats=_check_seats(match.book, match.edition, seats),
        settings=settings,
        closed=closed,
    )
    return [first, Start(lines=match.log)]


def open_first_game(book: Rulebook, learner: Seat) -> list[Entry]:
    first = first_game_of(book)
    seats = [Seat(bot=stand_in_level(book).name)] * first.players
    seats[LEARNER] = learner
    match = new_match(book, book.edition.resolve(first.edition), seats)
    first.script.draw(match)
    opening, start = open_at(match, seats, Settings(), closed=False)
    return [opening.model_copy(update={"script": first.script}), start]


def open_deal(
    book: Rulebook, edition: Edition, seats: Sequence[Seat], deal: Deal, draws: Draws
) -> list[Entry]:
    settle(match := new_match(book, edition, seats), deal, draws)
    opening, start = open_at(match, seats, Settings(auto_forced=True), closed=False)
    return [opening.model_copy(update={"deal": deal}), start]


def branch(
    table: Table, line: int, place: int, player: Seat, level: str, draws: Draws
) -> list[Entry]:
    """A table for one player among bots, from a position of a finished game."""
    match, rival = table.finished_match(), empty_seat(table.book, level)
    table.check_seat(place)
    if line > len(match.steps):
        raise BricabracError(f"line: the log has only {len(match.steps)} lines")
    if not rival.bot:
        raise BricabracError("level: the other seats must be bots")
    seats = [player if seat == place else rival for seat in range(len(table.seats))]
    settings = Settings(hints=True, auto_forced=table.settings.auto_forced or table.closed)
    begun = _draw_first(_unsealed(match, line, place), draws)
    opening, start = open_at(begun, seats, settings, closed=False)
    hides = tuple(Term(id=term.id, until=term.until) for term in table.hides)
    return [opening.model_copy(update={"branch": True, "hides": hides}), start]


def join(table: Table, name: str, token: str, draws: Draws) -> list[Entry]:
    if table.find(token) is not None:
        return []
    seats = _sit_down(table.seats, name, token)
    if not seats or table.match:
        raise Refusal(409, "full")
    return _arrange(table, seats, table.settings, draws)


def find_seat(table: Table, place: int, id: str | None) -> int:
    """Where the seat is now that its caller saw at this place. "new" is one to be added there."""
    ids = [*(seat.id for seat in table.seats), "new"]
    if id is not None and (id not in ids or (id == "new" and place != len(table.seats))):
        raise Refusal(409, "seat_changed")
    return place if id is None else ids.index(id)


def change_seat(
    table: Table, token: str | None, place: int, kind: str | None, draws: Draws
) -> list[Entry]:
    """Free a seat, give it to a bot, add one at the end, or with None remove it."""
    leaving = table.seat_of(token) == place and kind == "human"
    _check_waiting(table, token, as_host=not leaving)
    if kind is None or place != len(table.seats):
        table.check_seat(place)
    seats = list(table.seats)
    seats[place : place + 1] = [] if kind is None else [empty_seat(table.book, kind)]
    return _arrange(table, seats, table.settings, draws)


def change_rules(
    table: Table, token: str | None, edition: Edition | None, settings: Settings, draws: Draws
) -> list[Entry]:
    _check_waiting(table, token, as_host=True)
    seats = _fit(table.seats, edition) if edition else table.seats
    return _arrange(table, seats, settings, draws, edition)


def start(table: Table, token: str | None, draws: Draws) -> list[Entry]:
    """Anyone seated may start a full table, so that it does not depend on its host."""
    table.seat_of(token)
    if table.match:
        return []
    if any(seat.is_free for seat in table.seats):
        raise Refusal(409, "free_seats")
    return [Start(lines=_draw_first(new_match(table.book, table.edition, table.seats), draws).log)]


def abandon(table: Table, token: str | None, draws: Draws) -> list[Entry]:
    """Before the start, that only frees the seat."""
    seat = table.seat_of(token)
    if table.status == "waiting":
        return change_seat(table, token, seat, "human", draws)
    return [] if table.status == "over" or seat in table.abandoned else [Abandon(seat=seat)]


def rematch_of(table: Table, token: str | None, gone: Collection[str], draws: Draws) -> list[Entry]:
    """The same people with the same tokens, one seat further on, but for those who have gone."""
    table.finished_match()
    moved_on = (table.seats[-1], *table.seats[:-1])
    seats = [
        Seat() if seat.erased or seat.token in gone else seat.model_copy(update={"stand_in": False})
        for seat in moved_on
    ]
    settings = table.settings.model_copy(update={"auto_start": True})
    first, *rest = open_table(table.book, table.edition, seats, settings, draws, table.club)
    others = tuple(place for place, seat in enumerate(seats) if seat.token not in (None, token))
    return [first.model_copy(update={"awaited": others}), *rest]


def open_challenge(table: Table, seat: int) -> str | None:
    sent = table.challenges.values()
    return next((each.id for each in sent if each.seat == seat and each.until > time.time()), None)


def challenge(table: Table, seat: int, id: str) -> list[Entry]:
    """A game of a deal is passed on as that deal, whose other tables are hidden too."""
    if not table.finished_match().is_over or table.script or table.branched:
        raise Refusal(409, "no_challenge")
    if table.deal and table.deal.until <= time.time():
        raise Refusal(409, "deal_closed")
    if table.deal or open_challenge(table, seat):
        return []
    return [Challenge(id=id, seat=seat, until=time.time() + CHALLENGE_SECONDS)]


def arrive(table: Table, token: str | None) -> list[Entry]:
    seat = table.find(token)
    return [Arrive(seat=seat)] if seat is not None and seat in table.awaited else []


def _unsealed(match: Match, line: int, seat: int) -> Match:
    """The match after some lines, but without a sealed move that the seat has made by then."""
    then = match.rewound(line)
    if not then.is_sealed or seat in then.to_move:
        return then
    start = line - (len(then.names) - len(then.to_move))
    fresh = match.rewound(start)
    for step in match.steps[start:line]:
        if split_step(step)[0] != seat:
            fresh.repeat(step)
    return fresh


def _sit_down(seats: Sequence[Seat], name: str, token: str) -> list[Seat] | None:
    """The seats, with a random free one taken. None if there is none."""
    if not (free := [place for place, seat in enumerate(seats) if seat.is_free]):
        return None
    place, name = secrets.choice(free), told_apart(name, [seat.name for seat in seats])
    return [*seats[:place], Seat(name=name, token=token), *seats[place + 1 :]]


def _fit(seats: Sequence[Seat], edition: Edition) -> list[Seat]:
    """As many seats as an edition allows. Free ones go first, then bots, and never a person."""
    spare = [place for place, seat in enumerate(seats) if seat.name is None]
    if len(seats) - len(spare) > edition.max_players:
        raise Refusal(422, "too_many_people", n=edition.max_players)
    spare.sort(key=lambda place: (not seats[place].is_free, -place))
    gone = spare[: max(0, len(seats) - edition.max_players)]
    kept = [seat for place, seat in enumerate(seats) if place not in gone]
    return kept + [Seat()] * (edition.min_players - len(kept))


def _check_waiting(table: Table, token: str | None, as_host: bool) -> None:
    if not table.seats[table.seat_of(token)].host and as_host:
        raise Refusal(403, "host_only")
    if table.match:
        raise Refusal(409, "started")


def _check_seats(book: Rulebook, edition: Edition, seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """If there is no host, the first player becomes it."""
    name_players(book, edition, len(seats))
    if all(seat.bot for seat in seats):
        raise Refusal(422, "needs_human")
    if any(seat.host for seat in seats):
        return tuple(seats)
    first = next((seat for seat in seats if seat.token), None)
    return tuple(s.model_copy(update={"host": True}) if s is first else s for s in seats)


def _arrange(
    table: Table,
    seats: Sequence[Seat],
    settings: Settings,
    draws: Draws,
    new_edition: Edition | None = None,
) -> list[Entry]:
    edition = new_edition or table.edition
    entry = Arrange(
        seats=_check_seats(table.book, edition, seats),
        settings=settings,
        edition=new_edition.to_dict() if new_edition else None,
    )
    return [entry, *_start_if_due(table.book, edition, entry, draws)]


def _start_if_due(
    book: Rulebook, edition: Edition, entry: Open | Arrange, draws: Draws
) -> list[Entry]:
    if not entry.settings.auto_start or any(seat.is_free for seat in entry.seats):
        return []
    return [Start(lines=_draw_first(new_match(book, edition, entry.seats), draws).log)]


def _draw_first(match: Match, draws: Draws) -> Match:
    match.settle(draws)
    if match.is_over:
        raise Refusal(422, "nothing_left")
    return match
