"""What is at stake for a seat in Klunker, beyond the direct result of its next move."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from bricabrac.games.klunker import rules
from bricabrac.games.klunker.state import DONE, PASS, RATES, SAFES, WINDOWS, State
from bricabrac.games.klunker.story import cashed
from bricabrac.jit import Box, clone, unpack


class KlunkerStakes(TypedDict):
    kinds: int  # how many kinds the safe holds
    rate: int  # what a set pays now
    rate_with_new_kind: int
    rate_after: list[int]  # what a set would pay after buying each seat's window
    window_pays: list[int]  # what this seat's window would pay each seat
    windows_pay: list[int]  # what each seat's window would pay this seat


def closer(known: Box) -> int | None:
    return {WINDOWS: DONE, SAFES: PASS}.get(known["phase"].item())


def line_up(known: Box, seat: int) -> bool:
    """Skip to the seat's next turn in the safes phase, and return whether that was possible.

    Nobody else can touch a seat's safe, so the seat may plan its cards ahead.
    """
    s: State = unpack(known)
    if s.phase != SAFES or s.has_passed[seat]:
        return False
    known["turn"] = seat
    return True


def advise(known: Box, seat: int) -> KlunkerStakes:
    s: State = unpack(known)
    kinds = rules.kinds_in_safe(known[0], seat)
    bought = [_after_buying(known, seat, seller) for seller in range(s.players)]
    return {
        "kinds": kinds,
        "rate": _rate(s, kinds),
        "rate_with_new_kind": _rate(s, kinds + 1),
        "rate_after": [_rate(s, rules.kinds_in_safe(after[0], seat)) for after in bought],
        "window_pays": [window_pays(known, buyer, seat) for buyer in range(s.players)],
        "windows_pay": [window_pays(known, seat, seller) for seller in range(s.players)],
    }


def _rate(s: State, kinds: int) -> int:
    return int(s.payouts[min(max(kinds, 1), RATES) - 1])


def _after_buying(known: Box, buyer: int, seller: int) -> Box:
    after = clone(known)
    rules.take_window(after[0], buyer, seller)
    return after


def window_pays(known: Box, buyer: int, seller: int) -> int:
    after = _after_buying(known, buyer, seller)
    sets = cashed(unpack(known), unpack(after), buyer, seller)
    return sets.paid if sets else 0


def is_forced(known: Box, legal: Sequence[int]) -> bool:
    """Whether the seat has only one legal move, and that move shows no card.

    If a card that must be shown were played at once, the speed would tell the others about the
    hand.
    """
    return len(legal) == 1 and legal[0] >= DONE
