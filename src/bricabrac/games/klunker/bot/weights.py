"""What the heuristic weighs. `weights.json` holds the numbers.

A *precious* kind is one whose sets always pay the full price.
"""

from typing import Annotated, Protocol

from bricabrac.games.klunker.state import SET_SIZE
from bricabrac.jit import Float, Floats, layout

CROWDED = 4  # a safe or window with more kinds than this is rated as if it had this many


class Weights(Protocol):
    show_first: Float
    show_more: Float
    show_by_copies: Annotated[Floats, "f8", 4]  # by the kind's cards in hand and safe
    show_collected: Float
    show_matching: Float
    show_precious: Float
    show_wanted: Float
    show_gift: Float
    show_window_size: Float
    show_overflow: Float  # for each card in the window beyond a set's worth
    show_mixing: Float  # for each kind in the window, if this card adds a new kind
    show_own_set: Float
    show_by_hand: Float  # for how full the hand is
    show_hopeless: Float
    show_last_round: Float
    keep_collected: Float
    keep_by_copies: Annotated[Floats, "f8", 4]
    keep_new_kind: Annotated[Floats, "f8", CROWDED + 1]  # by the kinds in the safe
    keep_precious: Float
    keep_on_sale: Float
    keep_spoils_set: Float
    keep_completes: Float
    keep_too_late: Float
    keep_by_passes: Annotated[Floats, "f8", 3]  # against passing: after no, some or all passes
    keep_for_window: Float  # for each card of the kind in the seat's own window
    keep_nearly_set: Float  # for each card of the kind in the safe
    keep_set_pay: Float  # for what a set from hand and safe would pay
    keep_sale_pay: Float  # for what a set would pay that needs a window's cards too
    keep_spoils_pay: Float  # for a new kind, when a window would bring money now
    keep_hopeless: Float
    pass_for_pay: Float  # for the most money that a window would bring now
    safe_by_copies: Annotated[Floats, "f8", SET_SIZE - 1]
    safe_by_pay: Annotated[Floats, "f8", SET_SIZE - 1]  # by copies: for what their set would pay
    safe_set_pay: Float  # for what a set would pay, if the hand has the rest of it
    safe_hopeless: Float
    safe_precious: Float
    safe_in_hand: Float
    safe_kinds: Annotated[Floats, "f8", CROWDED + 1]
    buy_price: Float
    buy_own: Float
    buy_pass: Float
    buy_from_leader: Float
    buy_denies: Float  # for the most money that the window would bring a later buyer
    end_denies: Float  # for the most money that any rival's window would bring a later buyer
    end_loses_sale: Float  # if the seat's own window would bring a later buyer money
    end_by_waiting: Float  # for each later buyer


WEIGHTS = layout(Weights)
