"""The networks' inputs for Klunker. Any change to them needs new weights.

A *shop* is one seat. Shops are listed clockwise from the viewer's. Kinds are sorted by what the
viewer has of them, so positions that differ only in the kinds' names get the same inputs. A
*precious* kind is one whose sets always pay the full price.
"""

from typing import Annotated, Protocol

from bricabrac.engine.scratch import MAX_SEATS
from bricabrac.games.klunker.state import KINDS, RATES, SET_SIZE
from bricabrac.jit import Int, Ints, Records, layout

CROWDED = 5  # a safe with more kinds than this counts as having this many


class Kind(Protocol):
    precious: Int
    unseen: Int  # cards in the deck, the rivals' hands and the starting money
    running_out: Int  # by how many cards `unseen` falls short of a set
    in_hand: Int
    owned: Annotated[Ints, "i2", SET_SIZE]  # one-hot, from 1: cards in hand and safe together


class Shop(Protocol):
    present: Int
    lead: Int  # in money, over the viewer
    close_lead: Int  # `lead`, capped at 2 either way
    broke: Int
    hand_size: Int
    window_size: Int
    window_kinds: Int
    safe_kinds: Annotated[Ints, "i2", CROWDED]  # one-hot, from 1
    starts: Int
    yet_to_show: Int
    has_passed: Int
    buys_in: Int  # in how many turns it buys, if it has passed and not yet bought
    has_bought: Int
    safe: Annotated[Ints, "i2", (KINDS, SET_SIZE - 1)]  # by kind, one-hot from 1: its cards
    window: Annotated[Ints, "i2", KINDS]
    # By shop: what that shop's window would do to this shop's safe.
    pays: Annotated[Ints, "i2", MAX_SEATS]
    new_kinds: Annotated[Ints, "i2", MAX_SEATS]
    matches: Annotated[Ints, "i2", MAX_SEATS]


class Position(Protocol):
    players: Int
    full_hand: Int
    stock_every_round: Int
    pass_any_time: Int
    payouts: Annotated[Ints, "i2", RATES]
    phase: Annotated[Ints, "i2", 4]  # one-hot: deal, windows, safes or buying
    shown: Int
    passes: Int
    purchases: Int
    deck_size: Int
    near_end: Int  # by how many cards the deck is short of a whole new deal
    spare: Int  # cards that the deck would have left after filling the hands as they are
    close_spare: Int  # `spare`, capped at 4 either way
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
    # The card that is shown or kept.
    precious: Int
    in_hand: Int
    in_safe: Int
    in_window: Int
    unseen: Int
    set_in_hand: Int
    on_sale: Int  # the most cards of its kind in one rival's window
    set_on_sale: Int
    collectors: Int  # how many rivals have its kind in their safes
    most_collected: Int
    rivals_set: Int  # whether the viewer's window would then complete a rival's set
    # The window that is bought.
    size: Int
    matches: Int
    hand_matches: Int
    sellers_lead: Int
    pays_later_buyer: Int  # the most that it would pay a later buyer
    # By shop: how many cards of the shown or kept kind it has.
    in_safes: Annotated[Ints, "i2", MAX_SEATS]
    in_windows: Annotated[Ints, "i2", MAX_SEATS]
    # By shop, after the move. If a card is kept: what that shop's window would do to the viewer's
    # safe. Otherwise: what the window that is filled or bought would do to that shop's safe.
    would_pay: Annotated[Ints, "i2", MAX_SEATS]
    would_add_kinds: Annotated[Ints, "i2", MAX_SEATS]
    rivals_best_pay: Int  # the most in `would_pay`, among the rivals' shops
    rivals_fewest_kinds: Int  # the least in `would_add_kinds`, among the rivals' shops
    # The viewer's safe after the move. If the move fills the viewer's window, that window's cards
    # count as taken back into the safe.
    kinds_after: Annotated[Ints, "i2", CROWDED]  # one-hot, from 1
    piles_after: Annotated[Ints, "i2", SET_SIZE - 1]  # how many kinds have 1, 2 and 3 cards
    sets_with_hand: Int  # sets that the cards left in the hand would complete
    near_sets_with_hand: Int  # kinds that would then lack one card for a set
    strays_in_hand: Int  # kinds that are in the hand and not in the safe
    dead_piles: Int  # kinds in the safe of which too few cards are left for a set
    lead_after: Int  # in money, over the richest rival, capped at 3 either way
    spare_after: Int  # `close_spare` after the move


class Secrets(Protocol):
    hands: Annotated[Ints, "i2", (MAX_SEATS - 1, KINDS)]
    sets_in_hand: Annotated[Ints, "i2", MAX_SEATS - 1]
    deck: Annotated[Ints, "i2", KINDS]


POSITION, OPTION, SECRETS = layout(Position), layout(Option), layout(Secrets)
