"""Fundstücke as numbers: the state, and the codes of its steps."""

from typing import Annotated, Protocol

from bricabrac.engine.scratch import MAX_SEATS
from bricabrac.jit import Int, Ints, layout, offset

GOOD_NAMES = ("couch", "chair", "clock", "radio", "camera")
GOODS = len(GOOD_NAMES)
CAMERA = GOOD_NAMES.index("camera")
CARDS = 6
THIEF = 0
TOKENS = 6
MAX_ORDERS = 60
NONE = -1
IN_DECK, OPEN = -2, -1  # values of `holders` for an order that no seat has won

PHASE_NAMES = ("tokens", "supply", "picks", "thief", "vehicles", "over")
DRAWING_TOKENS, SUPPLY, PICKS, STEALING, LOADING, OVER = range(len(PHASE_NAMES))

TEXTS = (
    *(f"pick {card}" for card in range(CARDS)),
    *(f"steal {seat} {good}" for seat in range(MAX_SEATS) for good in GOOD_NAMES),
    *(f"take {good}" for good in GOOD_NAMES),
    *(f"deliver {order + 1}" for order in range(MAX_ORDERS)),
    "done",
    *(f"token {token + 1}" for token in range(TOKENS)),
    *(f"order {order + 1}" for order in range(MAX_ORDERS)),
    *(f"good {good}" for good in GOOD_NAMES),
    "pick ?",
)
PICK, STEAL, TAKE, DELIVER, DONE = map(
    TEXTS.index, ("pick 0", "steal 0 couch", "take couch", "deliver 1", "done")
)
TOKEN, ORDER, GOOD, SEALED_PICK = map(TEXTS.index, ("token 1", "order 1", "good couch", "pick ?"))


class Components(Protocol):
    players: Int
    goods_per_player: Int
    reveal_every_round: Int
    robs_anyone: Int
    thief_rests: Int
    order_count: Int
    goods: Annotated[Ints, "i2", GOODS]
    values: Annotated[Ints, "i2", GOODS]
    points: Annotated[Ints, "i2", MAX_ORDERS]
    wants: Annotated[Ints, "i1", (MAX_ORDERS, GOODS)]


class Public(Components, Protocol):
    round: Int
    phase: Int
    turn: Int
    room: Int  # goods that the seat in turn may still take or steal
    goods_due: Int  # goods still to be drawn for the order just revealed
    pile_touched: Int
    pile_size: Int
    bag_size: Int
    orders_left: Int
    open_count: Int
    yet_to_pick: Int  # a bit for each seat
    resting: Int  # a bit for each seat that cannot pick the thief in this round
    pile: Annotated[Ints, "i2", GOODS]
    bag: Annotated[Ints, "i2", GOODS]
    stocks: Annotated[Ints, "i2", (MAX_SEATS, GOODS)]
    tokens: Annotated[Ints, "i2", MAX_SEATS]
    picks: Annotated[Ints, "i2", MAX_SEATS]  # each seat's card, once the picks are revealed
    drivers: Annotated[Ints, "i2", CARDS]  # the seat that went out with each card
    earned: Annotated[Ints, "i4", MAX_SEATS]
    holders: Annotated[Ints, "i1", MAX_ORDERS]
    open_orders: Annotated[Ints, "i1", MAX_ORDERS]


class State(Public, Protocol):
    sealed: Annotated[Ints, "i2", MAX_SEATS]


STATE = layout(State)
COMPONENT_BYTES = offset(STATE, "round")
PUBLIC_BYTES = offset(STATE, "sealed")
