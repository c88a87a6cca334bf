"""The networks' inputs for Fundstücke. Any change to them needs new weights.

A *yard* is one seat. The viewer's yard comes first, and then the others from the lowest token up.
An order's *gain* is what it pays beyond its goods' values. Orders are listed from the largest gain
down. Points are scaled to the edition, so that the average order pays `UNIT` for each good.
"""

from typing import Annotated, Protocol

from bricabrac.engine.scratch import MAX_SEATS
from bricabrac.games.fundstuecke.state import CARDS, GOODS
from bricabrac.jit import Int, Ints, Records, layout

UNIT = 40
LISTED = 8  # the most open orders that are listed. The yards' inputs still count them all
NEAR = 4  # an order that lacks fewer goods is near
LAST_ORDERS = 5


class Order(Protocol):
    gain: Int
    wants: Annotated[Ints, "i2", GOODS]
    nearness: Annotated[Ints, "i2", MAX_SEATS]  # by yard: 5 minus the goods it lacks, or 0
    # By yard: whether its turn in this round, or else the largest vehicle, could fill the order.
    in_reach: Annotated[Ints, "i2", MAX_SEATS]


class Yard(Protocol):
    present: Int
    lead: Int  # in points, over the viewer
    late_lead: Int  # `lead`, counting for more as the orders run out
    close_lead: Int  # `lead`, capped either way at what an order pays for two goods
    rank: Annotated[Ints, "i2", MAX_SEATS]  # one-hot: its token's rank, from the lowest
    stock: Annotated[Ints, "i2", GOODS]
    stock_value: Int
    acts_with: Annotated[Ints, "i2", CARDS]  # one-hot: its card, if it is acting or has yet to act
    went_out: Int
    rests: Int  # whether it may not take the thief at the next pick
    best_by_lack: Annotated[Ints, "i2", NEAR]  # the largest gain, by the goods lacking
    best_by_card: Annotated[Ints, "i2", CARDS]  # the largest gain if that card went first
    best_in_reach: Int
    # By good, the largest gain of an order in reach. `seeks` counts the orders that need more of
    # the good. `relies_on` counts those that need all that the yard holds of it.
    seeks: Annotated[Ints, "i2", GOODS]
    relies_on: Annotated[Ints, "i2", GOODS]


class Position(Protocol):
    players: Int
    goods_per_player: Int
    reveal_every_round: Int
    robs_anyone: Int
    thief_rests: Int
    values: Annotated[Ints, "i2", GOODS]
    phase: Annotated[Ints, "i2", 4]  # one-hot: supply, picks, thief or vehicles
    room: Int
    pile_touched: Int
    pile: Annotated[Ints, "i2", GOODS]
    pile_size: Int
    pile_after: Int  # the pile once all vehicles have loaded, less the size below which it is short
    bag: Annotated[Ints, "i2", GOODS]
    open_count: Int
    orders_left: Int
    last_orders: Annotated[Ints, "i2", LAST_ORDERS]  # one-hot: `orders_left`, from 0
    deck_goods: Int  # all goods that the orders in the deck show
    deck_wants: Annotated[Ints, "i2", GOODS]  # by good: the mean of those orders, in tenths
    deck_gain: Int  # the mean gain of the orders in the deck
    behind_best: Int
    ahead_of_all: Int
    orders: Annotated[Records, layout(Order), LISTED]
    yards: Annotated[Records, layout(Yard), MAX_SEATS]


class Option(Protocol):
    card: Annotated[Ints, "i2", CARDS]
    steals: Int
    takes: Int
    delivers: Int
    done: Int
    gain: Int  # of this delivery, or of the best order that this card or good helps to fill
    spoils: Int  # the gain denied to a rival. For a pick: `gain` for the lowest-token rival
    # The good that is stolen or taken.
    good: Annotated[Ints, "i2", GOODS]
    value: Int
    held: Int
    left: Int  # how many the pile or the victim has
    sought_later: Int  # how much the orders out of reach want it, the near ones most
    victim: Annotated[Ints, "i2", MAX_SEATS - 1]
    victims_lead: Int
    victim_acts: Int
    # The order that is delivered.
    size: Int
    cameras: Int
    needed: Int  # for a pick: the part of `gain` that the next smaller vehicle would miss
    # By yard.
    gains: Annotated[Ints, "i2", MAX_SEATS]  # `gain`, for each yard that has yet to act
    stocks: Annotated[Ints, "i2", MAX_SEATS]  # how many of the good each yard holds


class Secrets(Protocol):
    picks: Annotated[Ints, "i2", (MAX_SEATS, CARDS)]  # by yard, one-hot: its sealed card


POSITION, OPTION, SECRETS = layout(Position), layout(Option), layout(Secrets)
