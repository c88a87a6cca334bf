"""The networks' inputs for Klunker. Any change to them needs new weights.

Shops are listed clockwise from the viewer's. Kinds are sorted by what the viewer has of them, so
that positions which differ only in the kinds' names are one position.
"""

from typing import Annotated, Protocol

from bricabrac.engine.scratch import MAX_SEATS
from bricabrac.games.klunker.state import KINDS, RATES, SET_SIZE
from bricabrac.jit import Int, Ints, Records, layout

CROWDED = 5  # kinds in a safe, beyond which the inputs no longer differ


class Kind(Protocol):
    precious: Int
    unseen: Int  # in the deck, the rivals' hands and the starting money
    running_out: Int  # by how many the unseen are fewer than a set
    in_hand: Int
    owned: Annotated[Ints, "i2", SET_SIZE]  # which count, from 1, hand and safe make together


class Shop(Protocol):
    present: Int
    lead: Int  # in money, over the viewer
    close_lead: Int  # the same, but 2 at most either way
    broke: Int
    hand_size: Int
    window_size: Int
    window_kinds: Int
    safe_kinds: Annotated[Ints, "i2", CROWDED]  # which count, from 1
    starts: Int
    yet_to_show: Int
    has_passed: Int
    buys_in: Int  # turns, if it has passed and not yet bought
    has_bought: Int
    safe: Annotated[Ints, "i2", (KINDS, SET_SIZE - 1)]  # which count, from 1
    window: Annotated[Ints, "i2", KINDS]
    # What each shop's window would do to this one's safe.
    pays: Annotated[Ints, "i2", MAX_SEATS]
    new_kinds: Annotated[Ints, "i2", MAX_SEATS]
    matches: Annotated[Ints, "i2", MAX_SEATS]


class Position(Protocol):
    players: Int
    full_hand: Int
    stock_every_round: Int
    pass_any_time: Int
    payouts: Annotated[Ints, "i2", RATES]
    phase: Annotated[Ints, "i2", 4]  # deal, windows, safes or buying
    shown: Int
    passes: Int
    purchases: Int
    deck_size: Int
    near_end: Int  # by how many cards the deck is short of a whole new deal
    spare: Int  # cards beyond the next deal, as the hands stand
    close_spare: Int  # the same, but 4 at most either way
    deck_is_short: Int
    own_money: Int
    behind_richest: Int
    ahead_of_all: Int
    kinds: Annotated[Records, layout(Kind), KINDS]
    shops: Annotated[Records, layout(Shop), MAX_SEATS]


class Option(Protocol):
    shows: Int
    done: Int
    keeps: Int
    joins_buyers: Int
    ends_buying: Int
    takes_own: Int
    buys: Int
    kind: Annotated[Ints, "i2", KINDS]
    seller: Annotated[Ints, "i2", MAX_SEATS]
    pays: Int
    new_kinds: Int
    # Of the card that is shown or kept.
    precious: Int
    in_hand: Int
    in_safe: Int
    in_window: Int
    unseen: Int
    set_in_hand: Int
    on_sale: Int  # the most in one rival's window
    set_on_sale: Int
    collectors: Int  # rivals
    most_collected: Int
    rivals_set: Int  # whether the window would then complete one
    # Of the window that is bought.
    size: Int
    matches: Int
    hand_matches: Int
    sellers_lead: Int
    pays_later_buyer: Int  # at most
    # By shop: what it has of the card's kind.
    in_safes: Annotated[Ints, "i2", MAX_SEATS]
    in_windows: Annotated[Ints, "i2", MAX_SEATS]
    # By shop, after the move. For a card that is kept: what that shop's window would do to the
    # viewer's safe. Otherwise: what the window that is filled or bought would do to that shop's.
    would_pay: Annotated[Ints, "i2", MAX_SEATS]
    would_add_kinds: Annotated[Ints, "i2", MAX_SEATS]
    rivals_best_pay: Int  # the most of `would_pay`, but for the viewer's own shop
    rivals_fewest_kinds: Int  # the least of `would_add_kinds`, likewise
    # The viewer's safe after the move. A window that is being filled counts as taken back.
    kinds_after: Annotated[Ints, "i2", CROWDED]  # which count, from 1
    piles_after: Annotated[Ints, "i2", SET_SIZE - 1]  # how many kinds have each count, from 1
    sets_with_hand: Int  # that the cards left in the hand would complete
    near_sets_with_hand: Int  # that would then lack one card
    strays_in_hand: Int  # kinds that are in the hand and not in the safe
    dead_piles: Int  # kinds in the safe of which too few cards are left for a set
    lead_after: Int  # in money, over the richest rival, and 3 at most either way
    spare_after: Int  # as `close_spare`


class Secrets(Protocol):
    hands: Annotated[Ints, "i2", (MAX_SEATS - 1, KINDS)]
    sets_in_hand: Annotated[Ints, "i2", MAX_SEATS - 1]
    deck: Annotated[Ints, "i2", KINDS]


POSITION, OPTION, SECRETS = layout(Position), layout(Option), layout(Secrets)
