"""Which bots take a table's seats, where nobody has named them."""

from collections.abc import Iterable, Iterator, Sequence

from bricabrac.bots.levels import NORMAL, levels_of, stand_in_level
from bricabrac.bots.ratings import PAR
from bricabrac.bots.rivals import all_ratings, rivals_near, rivals_of
from bricabrac.engine.contract import Rulebook
from bricabrac.server.tables.entries import Seat


def rival_seats(book: Rulebook, ids: Iterable[str]) -> list[Seat]:
    return [Seat(bot=id, bot_name=rivals_of(book)[id].name) for id in ids]


def bots_like(book: Rulebook, ids: Iterable[str], count: int) -> list[Seat]:
    """Seats for the first `count` of these rivals. The game's stand-in level fills any gap."""
    return [*rival_seats(book, ids), *[Seat(bot=stand_in_level(book).name)] * count][:count]


def spare_bots(book: Rulebook, seated: Sequence[Seat], count: int) -> list[Seat]:
    """Rivals of about `normal`'s strength, who are not seated yet."""
    taken = {seat.bot for seat in seated}
    return bots_like(book, [id for id in rivals_near(book, NORMAL) if id not in taken], count)


def bots_for_game(old: Rulebook, book: Rulebook, seats: Sequence[Seat]) -> Iterator[Seat]:
    """The seats, for another game. A bot that cannot play it is replaced by a similar rival."""
    spare = [*rivals_of(book).values()]
    for seat in seats:
        if seat.bot in (None, *levels_of(book)):
            yield seat
            continue
        rating = all_ratings(old).get(seat.bot or "", PAR)
        spare.sort(key=lambda rival: abs(rival.rating - rating))
        yield from bots_like(book, [rival.id for rival in spare], 1)
        del spare[:1]
