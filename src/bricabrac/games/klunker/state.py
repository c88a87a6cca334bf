"""Klunker as numbers: the state, and the codes of its steps."""

from typing import Annotated, Protocol

from bricabrac.engine.scratch import MAX_SEATS
from bricabrac.jit import Int, Ints, layout, offset

KIND_NAMES = ("tiara", "earring", "ring", "bracelet", "monocle", "stud", "necklace")
KINDS = len(KIND_NAMES)
SET_SIZE = 4
WINDOW_PRICE = 1
RATES = 4

PHASE_NAMES = ("bank", "deal", "windows", "safes", "buying", "over")
BANKING, DEALING, WINDOWS, SAFES, BUYING, OVER = range(len(PHASE_NAMES))

TEXTS = (
    *(f"show {kind}" for kind in KIND_NAMES),
    "done",
    *(f"keep {kind}" for kind in KIND_NAMES),
    "pass",
    *(f"buy {seat}" for seat in range(MAX_SEATS)),
    *(f"{verb} {kind}" for verb in ("bank", "deal") for kind in (*KIND_NAMES, "?")),
)
SHOW, DONE, KEEP, PASS, BUY, BANK, DEAL = map(
    TEXTS.index, ("show tiara", "done", "keep tiara", "pass", "buy 0", "bank tiara", "deal tiara")
)
UNSEEN = KINDS  # the kind of a redacted card


class Components(Protocol):
    players: Int
    hand_size: Int
    starting_money: Int
    stock_every_round: Int
    pass_any_time: Int
    payouts: Annotated[Ints, "i2", RATES]
    full_price: Annotated[Ints, "i2", KINDS]
    cards: Annotated[Ints, "i2", KINDS]


class Public(Components, Protocol):
    round: Int
    phase: Int
    turn: Int
    start_seat: Int
    shown: Int  # cards added to the window in this turn
    passes: Int
    purchases: Int
    deck_size: Int
    buyers: Annotated[Ints, "i2", MAX_SEATS]
    has_passed: Annotated[Ints, "i2", MAX_SEATS]
    money: Annotated[Ints, "i2", MAX_SEATS]
    paid_out: Annotated[Ints, "i2", KINDS]  # by kind: the cards that became money
    hand_sizes: Annotated[Ints, "i2", MAX_SEATS]
    windows: Annotated[Ints, "i2", (MAX_SEATS, KINDS)]
    safes: Annotated[Ints, "i2", (MAX_SEATS, KINDS)]


class State(Public, Protocol):
    hands: Annotated[Ints, "i2", (MAX_SEATS, KINDS)]
    deck: Annotated[Ints, "i2", KINDS]


STATE = layout(State)
COMPONENT_BYTES = offset(STATE, "round")
PUBLIC_BYTES = offset(STATE, "hands")
