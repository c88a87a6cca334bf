"""Fundstücke's observation, version 1. docs/makers/research.md describes it."""

from typing import Annotated, Protocol

from bricabrac.engine.scratch import MAX_SEATS
from bricabrac.games.fundstuecke.rules import actors, goods_lacking, score
from bricabrac.games.fundstuecke.state import (
    CARDS,
    GOODS,
    IN_DECK,
    MAX_ORDERS,
    NONE,
    OPEN,
    OVER,
    PICKS,
    State,
)
from bricabrac.jit import Floats, compiled, layout

BySeat = Annotated[Floats, "f4", MAX_SEATS]
ByGood = Annotated[Floats, "f4", GOODS]
ByOrder = Annotated[Floats, "f4", MAX_ORDERS]


class Observation(Protocol):
    phase: Annotated[Floats, "f4", 3]
    progress: Annotated[Floats, "f4", 3]
    own_stock: ByGood
    own_token: Annotated[Floats, "f4", 6]
    pile: ByGood
    bag: ByGood
    seat: BySeat
    in_play: BySeat
    to_move: BySeat
    went_out: BySeat
    tokens: BySeat
    scores: BySeat
    picks: Annotated[Floats, "f4", (MAX_SEATS, CARDS)]
    stocks: Annotated[Floats, "f4", (MAX_SEATS, GOODS)]
    order_in_deck: ByOrder
    order_open: ByOrder
    order_lacking: ByOrder


OBSERVATION = layout(Observation)


@compiled
def encode(s: State, seat: int, o: Observation) -> None:
    if PICKS <= s.phase < OVER:
        o.phase[s.phase - PICKS] = 1
    o.progress[0], o.progress[1], o.progress[2] = s.orders_left / 10, s.room, s.pile_touched
    o.seat[seat] = 1
    if s.tokens[seat]:
        o.own_token[s.tokens[seat] - 1] = 1
    for good in range(GOODS):
        o.own_stock[good], o.pile[good] = s.stocks[seat, good], s.pile[good]
        o.bag[good] = s.bag[good] / 10
    for other in range(s.players):
        o.in_play[other], o.to_move[other] = 1, actors(s) >> other & 1
        o.tokens[other], o.scores[other] = s.tokens[other], score(s, other) / 100
        if s.sealed[other] != NONE:
            o.picks[other, s.sealed[other]] = 1
            o.went_out[other] = s.drivers[s.sealed[other]] == other
        for good in range(GOODS):
            o.stocks[other, good] = s.stocks[other, good]
    for order in range(s.order_count):
        o.order_in_deck[order] = s.holders[order] == IN_DECK
        if s.holders[order] == OPEN:
            o.order_open[order], o.order_lacking[order] = 1, goods_lacking(s, seat, order)
