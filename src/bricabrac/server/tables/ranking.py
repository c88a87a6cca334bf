"""How a game ends for each seat, and whether that counts for a rating."""

from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from bricabrac.server.tables.table import Table

Unrated = Literal[
    "lesson",
    "record",
    "par",
    "friendly",
    "branch",
    "house_rules",
    "not_chosen",
    "own_bot",
    "bot_failed",
    "again",
    "hints",
    "taken_back",
    "alone",
]
# Why a person cannot gain rating from a game. `assisted`: a bot moved for them, so they can only
# lose. `handed_over`: they also rank behind everyone who played on. `absent`: they never came to
# this rematch, and are not rated.
Unearned = Literal["assisted", "handed_over", "absent"]


def why_unrated(table: "Table") -> Unrated | None:
    """Why a game counts for no rating, or None if it counts.

    Only games among a club's members count, and games of one player against bots.
    """
    people = [place for place, seat in enumerate(table.seats) if not seat.bot]
    reasons: dict[Unrated, object] = {
        "lesson": table.script,
        "record": table.closed and not table.abandoned,
        "par": not people,
        "friendly": not table.club and len(people) > 1,
        "branch": table.branched,
        "taken_back": table.taken_back,
        "not_chosen": table.counts is False,
        "house_rules": table.edition.has_house_rules and not table.counts,
        "own_bot": any(seat.has_own_bot for seat in table.seats),
        # In old games, `normal` moved for a level that was late. That does not void a club's game.
        "bot_failed": table.failures - {"late"} if table.club else table.failures,
        "again": table.deal and table.deal.again,
        # In a club the setting decides. Otherwise a losing player could void the game with a hint.
        "hints": table.settings.hints if table.club else table.helped,
        "alone": table.club and sum(why_unearned(table, seat) != "absent" for seat in people) < 2,
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


def why_unearned(table: "Table", seat: int) -> Unearned | None:
    """Why a seat's person cannot gain rating from the game, or None if they can.

    Handing a seat to a bot must be no way out of a loss. So the seat is forfeited in a game against
    bots alone, and in a club if its owner asked for the bot.
    """
    if table.seats[seat].digest in table.unseen and seat not in table.awaited:
        return "absent"
    if seat not in table.stand_ins.played:
        return None
    is_forfeit = len(table.people) == 1 or (table.club and seat in table.stand_ins.invited)
    return "handed_over" if is_forfeit else "assisted"


def places_at(table: "Table") -> list[int] | None:
    """Each seat's place, from 1, or None before the end. Equal scores share a place.

    Seats that were handed over come after the rest. Abandoned seats come last, and the first to be
    abandoned is lowest.
    """
    match, left = table.match, [*table.abandoned]
    if not match or not (match.is_over or (table.closed and left)):  # a record may be unfinished
        return None

    def merit(seat: int, score: int) -> tuple[int, int]:
        if seat in left:
            return 0, left.index(seat)
        return 1 if why_unearned(table, seat) == "handed_over" else 2, score

    merits = [merit(seat, score) for seat, score in enumerate(match.scores)]
    return [1 + sum(other > own for other in merits) for own in merits]


def winners_at(table: "Table") -> list[int]:
    """The seats in first place. Use this at a table, since the rules' winners go by score alone."""
    places = places_at(table) if table.match and table.match.is_over else None
    return [seat for seat, place in enumerate(places or ()) if place == 1]
