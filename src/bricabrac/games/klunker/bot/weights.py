"""What the heuristic weighs. `weights.json` holds the numbers."""

from typing import Annotated, Protocol

from bricabrac.games.klunker.state import SET_SIZE
from bricabrac.jit import Float, Floats, layout

CROWDED = 4  # kinds in a safe beyond which the ratings no longer differ


class Weights(Protocol):
    show_first: Float
    show_more: Float
    show_by_copies: Annotated[Floats, "f8", 4]  # of the kind in hand and safe together
    show_collected: Float
    show_matching: Float
    show_precious: Float
    show_wanted: Float
    show_gift: Float
    show_window_size: Float
    show_overflow: Float  # for each card in the window beyond a set's worth
    show_mixing: Float  # for each kind in a window that lacks this one
    show_own_set: Float
    show_by_hand: Float  # for each card that is left in it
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
    keep_by_passes: Annotated[Floats, "f8", 3]  # none so far, some, or all the rivals
    keep_for_window: Float  # for each of the kind in one's own
    keep_nearly_set: Float  # for each in the safe
    keep_set_pay: Float  # for what a set from hand and safe would pay
    keep_sale_pay: Float  # the same with a window's help
    keep_spoils_pay: Float  # of a new kind, when a window would bring money now
    keep_hopeless: Float
    pass_for_pay: Float  # for the most money that a window would bring now
    safe_by_copies: Annotated[Floats, "f8", SET_SIZE - 1]
    safe_by_pay: Annotated[Floats, "f8", SET_SIZE - 1]  # by copies, for what their set would pay
    safe_set_pay: Float  # the same, if the hand has the rest
    safe_hopeless: Float
    safe_precious: Float
    safe_in_hand: Float
    safe_kinds: Annotated[Floats, "f8", CROWDED + 1]
    buy_price: Float
    buy_own: Float
    buy_pass: Float
    buy_from_leader: Float
    buy_denies: Float  # for the most money that the window would bring a later buyer
    end_denies: Float  # the same for all windows
    end_loses_sale: Float  # if its own window would pay a later buyer
    end_by_waiting: Float  # for each later buyer


WEIGHTS = layout(Weights)
