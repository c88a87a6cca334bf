"""What is at stake for a seat in Fundstücke, beyond the direct result of its next move."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from bricabrac.games.fundstuecke import rules
from bricabrac.games.fundstuecke.state import CAMERA, DELIVER, GOOD_NAMES, LOADING, TAKE, State
from bricabrac.jit import Box, clone, unpack
from bricabrac.text.phrases import pile


def advise(known: Box, seat: int) -> dict[str, Any]:
    s: State = unpack(known)
    rivals = [other for other in range(s.players) if other != seat]
    beaten = [other for other in rivals if rules.wins_tie(known[0], seat, other)]
    return {
        "beats": beaten,
        "loses_to": [other for other in rivals if other not in beaten],
        "orders": {
            str(order + 1): _order(known, seat, order)
            for order in s.open_orders[: s.open_count].tolist()
        },
    }


def _order(known: Box, seat: int, order: int) -> dict[str, Any]:
    s: State = unpack(known)
    with_pile = clone(known)
    with_pile["stocks"][0, seat] += s.pile
    return {
        "missing": pile(GOOD_NAMES, np.maximum(s.wants[order] - s.stocks[seat], 0)),
        "cameras": max(0, int(s.stocks[seat, CAMERA] - s.wants[order, CAMERA])),
        "lacking": rules.goods_lacking(known[0], seat, order),
        "in_pile": not rules.goods_lacking(with_pile[0], seat, order),
    }


def forced(known: Box, legal: Sequence[int]) -> bool:
    """A vehicle with room for the whole pile has no choice either."""
    s: State = unpack(known)
    return len(legal) == 1 or (
        TAKE <= legal[0] < DELIVER and s.phase == LOADING and s.pile_size <= s.room
    )
