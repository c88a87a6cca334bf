"""Opening tables, including rematches and branches. The functions return the entries to store."""

from collections.abc import Collection, Sequence
from typing import Any

from bricabrac.bots.rivals import rivals_of
from bricabrac.coach.first_game import LEARNER, first_game_of
from bricabrac.engine.contract import Rulebook
from bricabrac.engine.match import Draws, Match
from bricabrac.engine.steps import split_step
from bricabrac.errors import BricabracError
from bricabrac.formats.edition import Edition
from bricabrac.games.registry import GAMES
from bricabrac.server.keys import Digest
from bricabrac.server.refusal import Refusal
from bricabrac.server.tables.bot_seats import bots_for_game, bots_like
from bricabrac.server.tables.dealing import settle
from bricabrac.server.tables.entries import (
    Challenge,
    Deal,
    Entry,
    Open,
    Seat,
    Settings,
    Start,
    Term,
)
from bricabrac.server.tables.seating import (
    EditionChoice,
    check_seats,
    draw_first,
    fit,
    start_if_due,
    with_host,
)
from bricabrac.server.tables.table import Table, new_match

CHALLENGE_SECONDS = 7 * 24 * 3600


def open_table(
    book: Rulebook,
    choice: EditionChoice,
    seats: Sequence[Seat],
    settings: Settings,
    draws: Draws,
    **more: Any,
) -> list[Entry]:
    """The entries of a new table. `more` has further fields for its `Open` entry."""
    checked = check_seats(book, choice.edition, seats)
    first = Open(game=book.name, seats=checked, settings=settings, **choice.stored, **more)
    return [first, *start_if_due(book, choice.edition, first, draws)]


def open_at(match: Match, seats: Sequence[Seat], settings: Settings, **more: Any) -> list[Entry]:
    """The entries of a new table that starts where `match` stands. `more` goes to `Open`."""
    game, facts = match.book.name, match.edition.to_dict()
    first = Open(game=game, edition=facts, seats=with_host(seats), settings=settings, **more)
    return [first, Start(lines=match.log)]


def open_first_game(book: Rulebook, learner: Seat) -> list[Entry]:
    first = first_game_of(book)
    seats = bots_like(book, rivals_of(book), first.players - 1)
    seats.insert(LEARNER, learner)
    match = new_match(book, book.edition.resolve(first.edition), seats)
    first.script.draw(match)
    return open_at(match, seats, Settings(), script=first.script)


def open_deal(
    book: Rulebook, edition: Edition, seats: Sequence[Seat], deal: Deal, draws: Draws
) -> list[Entry]:
    """The entries of a deal's table. Unlike other tables, it may have only bots."""
    settle(match := new_match(book, edition, seats), deal, draws)
    return open_at(match, seats, Settings(auto_forced=True), deal=deal)


def branch(
    table: Table, line: int, place: int, player: Seat, rivals: Sequence[Seat], draws: Draws
) -> list[Entry]:
    """A table for one player among bots, from a position of a finished game."""
    match = table.finished_match()
    table.check_seat(place)
    if line > len(match.steps):
        raise BricabracError(f"line: the log has only {len(match.steps)} lines")
    if not all(rival.bot for rival in rivals):
        raise BricabracError("level: the other seats must be bots")
    if len(rivals) != len(table.seats) - 1:
        raise BricabracError(f"rivals: this table needs {len(table.seats) - 1}")
    seats = [*rivals[:place], player, *rivals[place:]]
    settings = Settings(hints=True, auto_forced=table.settings.auto_forced or table.closed)
    begun = draw_first(_unsealed(match, line, place), draws)
    hides = tuple(Term(id=term.id, until=term.until) for term in table.hides)
    return open_at(begun, seats, settings, branch=True, hides=hides)


def absent_from(table: Table) -> set[Digest | None]:
    """The people who were no longer there at the end."""
    replaced = [seat for seat, asker in table.stand_ins.called_by.items() if asker != seat]
    silent = table.overdue if table.is_slow else ()
    return {table.seats[seat].digest for seat in (*table.abandoned, *replaced, *silent)}


def rematch_of(
    table: Table,
    choice: EditionChoice,
    code: str | None,
    digest: Digest | None,
    gone: Collection[Digest | None],
    auto_start: bool,
    draws: Draws,
) -> list[Entry]:
    """The entries of a rematch. Everyone moves one seat on, and the seats of `gone` are free."""
    table.finished_match()
    moved_on = (table.seats[-1], *table.seats[:-1])
    seats = [
        Seat()
        if seat.erased or seat.digest in gone
        else seat.model_copy(update={"stand_in": False})
        for seat in moved_on
    ]
    if (book := GAMES[choice.edition.game]) is not table.book:
        seats = [*bots_for_game(table.book, book, seats)]
    seats = fit(seats, choice.edition)
    if not auto_start or any(seat.is_free for seat in seats):  # whoever asked becomes the host
        seats = [seat.model_copy(update={"host": seat.digest == digest}) for seat in seats]
    settings = table.settings.model_copy(update={"auto_start": auto_start})
    others = tuple(place for place, seat in enumerate(seats) if seat.digest not in (None, digest))
    return open_table(
        book, choice, seats, settings, draws, club=table.club, code=code, awaited=others
    )


def standing_challenge(table: Table, seat: int, now: float) -> str | None:
    sent = table.challenges.values()
    return next((each.id for each in sent if each.seat == seat and each.until > now), None)


def challenge(table: Table, seat: int, id: str, now: float) -> list[Entry]:
    """The entry that offers a finished game as a challenge, if one is needed.

    A deal's game needs none. It is passed on as that deal, whose other tables are hidden too.
    """
    if not table.finished_match().is_over or table.script or table.branched or table.taken_back:
        raise Refusal(409, "no_challenge")
    if table.deal and table.deal.until <= now:
        raise Refusal(409, "deal_closed")
    if table.deal or standing_challenge(table, seat, now):
        return []
    return [Challenge(id=id, seat=seat, until=now + CHALLENGE_SECONDS)]


def _unsealed(match: Match, line: int, seat: int) -> Match:
    """The match after `line` lines. If the seat has a sealed move pending there, it is undone."""
    then = match.rewound(line)
    if not then.is_sealed or seat in then.to_move:
        return then
    start = line - (len(then.names) - len(then.to_move))
    fresh = match.rewound(start)
    for step in match.steps[start:line]:
        if split_step(step)[0] != seat:
            fresh.repeat(step)
    return fresh
