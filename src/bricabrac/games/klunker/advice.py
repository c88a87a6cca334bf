"""What is at stake for a seat in Klunker, beyond the direct result of its next move."""

from typing import Any

from bricabrac.core.jit import Box, unpack
from bricabrac.core.match import clone
from bricabrac.games.klunker import rules
from bricabrac.games.klunker.state import RATES, SAFES, State
from bricabrac.games.klunker.story import cashed


def line_up(known: Box, seat: int) -> None:
    """Nobody else can touch a seat's safe, so it may plan its cards ahead of its turns."""
    s: State = unpack(known)
    if s.phase == SAFES and not s.has_passed[seat]:
        known["turn"] = seat


def advise(known: Box, seat: int) -> dict[str, Any]:
    s: State = unpack(known)
    kinds = rules.kinds_in_safe(known[0], seat)
    return {
        "kinds": kinds,
        "rate": int(s.payouts[min(max(kinds, 1), RATES) - 1]),
        "rate_with_new_kind": int(s.payouts[min(kinds + 1, RATES) - 1]),
        # What this seat's window would pay each seat, and what each window would pay this one.
        "window_pays": [window_pays(known, buyer, seat) for buyer in range(s.players)],
        "windows_pay": [window_pays(known, seat, seller) for seller in range(s.players)],
    }


def window_pays(known: Box, buyer: int, seller: int) -> int:
    after = clone(known)
    rules.take_window(after[0], buyer, seller)
    return sum(sets["n"] for sets in cashed(unpack(known), unpack(after), buyer, seller))
