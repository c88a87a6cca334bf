"""What is at stake for a seat in Fundstücke, beyond the direct result of its next move."""

from collections.abc import Sequence

import numpy as np
from typing_extensions import TypedDict

from bricabrac.games.fundstuecke import rules
from bricabrac.games.fundstuecke.coach.reach import would_fill
from bricabrac.games.fundstuecke.state import (
    CAMERA,
    CARDS,
    DELIVER,
    DONE,
    GOOD_NAMES,
    LOADING,
    PICKS,
    TAKE,
    THIEF,
    State,
)
from bricabrac.jit import Box, unpack
from bricabrac.text.phrases import Pile, pile


class OrderStakes(TypedDict):
    missing: Pile
    cameras: int  # the seat's cameras that could stand in for missing goods
    lacking: int  # how many goods are still needed once the cameras have stood in
    in_pile: bool  # whether the pile has all that is lacking
    in_reach: bool  # whether all of that fits the loading vehicle, or during picks the largest one
    vehicles: list[int]  # the cards that could fetch what is lacking


class FundstueckeStakes(TypedDict):
    beats: list[int]  # the rivals that this seat beats in a tie
    loses_to: list[int]
    orders: dict[str, OrderStakes]  # the open orders, by number


def closer(known: Box) -> int | None:
    return None if known["phase"].item() == PICKS else DONE


def line_up(known: Box, seat: int) -> bool:
    """Nothing can be planned ahead here: each turn changes what the next one finds."""
    return False


def advise(known: Box, seat: int) -> FundstueckeStakes:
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


def _order(known: Box, seat: int, order: int) -> OrderStakes:
    s: State = unpack(known)
    lacking = rules.goods_lacking(known[0], seat, order)
    in_pile = would_fill(known, seat, order, s.pile)
    room = {PICKS: CARDS - 1, LOADING: s.room}.get(s.phase, 0)
    return {
        "missing": pile(GOOD_NAMES, np.maximum(s.wants[order] - s.stocks[seat], 0)),
        "cameras": max(0, int(s.stocks[seat, CAMERA] - s.wants[order, CAMERA])),
        "lacking": lacking,
        "in_pile": in_pile,
        "in_reach": in_pile and 0 < lacking <= room,
        "vehicles": [card for card in range(THIEF + 1, CARDS) if in_pile and lacking <= card],
    }


def is_forced(known: Box, legal: Sequence[int]) -> bool:
    """Whether the seat has one legal move, or loads a vehicle with room for the whole pile."""
    s: State = unpack(known)
    return len(legal) == 1 or (
        TAKE <= legal[0] < DELIVER and s.phase == LOADING and s.pile_size <= s.room
    )
