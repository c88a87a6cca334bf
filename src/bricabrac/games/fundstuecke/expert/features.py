"""The networks' inputs for Fundstücke. Any change to them needs new weights.

After the viewer's, yards are listed from the lowest token, and orders from the largest gain. An
order's gain is what it pays beyond its goods' values. Points are scaled to the edition, so that a
good brings `UNIT` of them in the average order.
"""

from typing import Annotated, Protocol

from bricabrac.engine.scratch import MAX_SEATS
from bricabrac.games.fundstuecke.state import CARDS, GOODS
from bricabrac.jit import Int, Ints, Records, layout

UNIT = 40
LISTED = 8  # open orders, at most. The yards' inputs heed them all
NEAR = 4  # an order that lacks fewer goods is near
LAST_ORDERS = 5


class Order(Protocol):
    gain: Int
    wants: Annotated[Ints, "i2", GOODS]
    nearness: Annotated[Ints, "i2", MAX_SEATS]  # by yard: 5 less the goods lacking, or 0
    in_reach: Annotated[Ints, "i2", MAX_SEATS]  # of that yard's next turn, or its largest card


class Yard(Protocol):
    present: Int
    lead: Int  # over the viewer
    late_lead: Int  # the same, but counting for more as the orders run out
    close_lead: Int  # the same, but about two goods' worth at most either way
    rank: Annotated[Ints, "i2", MAX_SEATS]  # which, from the lowest token
    stock: Annotated[Ints, "i2", GOODS]
    stock_value: Int
    acts_with: Annotated[Ints, "i2", CARDS]  # which card, if its turn is now or still to come
    went_out: Int
    rests: Int  # its thief, at the next pick
    best_by_lack: Annotated[Ints, "i2", NEAR]  # the largest gain
    best_by_card: Annotated[Ints, "i2", CARDS]  # in reach of each, if it went first
    best_in_reach: Int
    # The largest gain in reach that asks for more of a good, and that needs all that it holds.
    seeks: Annotated[Ints, "i2", GOODS]
    relies_on: Annotated[Ints, "i2", GOODS]


class Position(Protocol):
    players: Int
    goods_per_player: Int
    reveal_every_round: Int
    robs_anyone: Int
    thief_rests: Int
    values: Annotated[Ints, "i2", GOODS]
    phase: Annotated[Ints, "i2", 4]  # supply, picks, thief or vehicles
    room: Int
    pile_touched: Int
    pile: Annotated[Ints, "i2", GOODS]
    pile_size: Int
    pile_after: Int  # the vehicles that are still to load, beyond what it must hold
    bag: Annotated[Ints, "i2", GOODS]
    open_count: Int
    orders_left: Int
    last_orders: Annotated[Ints, "i2", LAST_ORDERS]  # which count is left, from 0
    deck_goods: Int  # that the orders left show in all
    deck_wants: Annotated[Ints, "i2", GOODS]  # of each good in their average, in tenths
    deck_gain: Int  # their average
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
    gain: Int  # of the best order in reach of the card or with the good, or of this delivery
    spoils: Int  # the same for the rival that it hurts most, or that has the lowest token
    # Of the good that is stolen or taken.
    good: Annotated[Ints, "i2", GOODS]
    value: Int
    held: Int
    left: Int  # in the pile, or with the victim
    sought_later: Int  # by orders out of reach, the near ones most
    victim: Annotated[Ints, "i2", MAX_SEATS - 1]
    victims_lead: Int
    victim_acts: Int
    # Of the order that is delivered.
    size: Int
    cameras: Int
    needed: Int  # of a card's gain, what the next smaller vehicle would miss
    # By yard.
    gains: Annotated[Ints, "i2", MAX_SEATS]  # as `gain`, if it has yet to act
    stocks: Annotated[Ints, "i2", MAX_SEATS]  # of the good


class Secrets(Protocol):
    picks: Annotated[Ints, "i2", (MAX_SEATS, CARDS)]  # which card, by yard


POSITION, OPTION, SECRETS = layout(Position), layout(Option), layout(Secrets)
