"""What is certain of a turn of Klunker, and easily overlooked."""

from collections.abc import Iterator, Sequence

from bricabrac.engine.effects import Trials
from bricabrac.games.klunker.rules import kinds_in_safe, payout
from bricabrac.games.klunker.state import KEEP, KIND_NAMES, PASS, RATES, State
from bricabrac.jit import Box, unpack
from bricabrac.text.phrases import Phrase, phrase


def remarks(known: Box, seat: int, moves: Sequence[int], _trials: Trials) -> Iterator[Phrase]:
    s: State = unpack(known)
    if not KEEP <= moves[0] < PASS:
        return
    kind = moves[0] - KEEP
    kinds = kinds_in_safe(known[0], seat) + (s.safes[seat, kind] == 0)
    paid = payout(known[0], kind, kinds)
    if paid > s.payouts[min(kinds, RATES) - 1]:
        name = phrase(f"item.{KIND_NAMES[kind]}", n=2)
        yield phrase("klunker.remark.full_price", kinds=name, n=paid)
