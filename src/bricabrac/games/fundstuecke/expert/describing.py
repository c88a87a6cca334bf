"""Working out the inputs that `features.py` names."""

import math

from bricabrac.bots.expert.inputs import Inputs
from bricabrac.engine.scratch import Scratch
from bricabrac.games.fundstuecke.bot.heuristic import goods_to_fetch, premium
from bricabrac.games.fundstuecke.expert.features import (
    LAST_ORDERS,
    LISTED,
    NEAR,
    UNIT,
    Option,
    Position,
    Secrets,
    Yard,
)
from bricabrac.games.fundstuecke.rules import (
    goods_lacking,
    is_resting,
    must_rest_next,
    score,
    vehicles_out,
    wins_tie,
)
from bricabrac.games.fundstuecke.state import (
    CAMERA,
    CARDS,
    DELIVER,
    DONE,
    GOODS,
    IN_DECK,
    NONE,
    PICK,
    PICKS,
    STEAL,
    SUPPLY,
    TAKE,
    THIEF,
    State,
)
from bricabrac.jit import compiled

FundstueckeInputs = Inputs[Position, Secrets]
LARGEST = CARDS - 1


@compiled
def scale_of(s: State) -> float:
    points = goods = 0
    for order in range(s.order_count):
        points += s.points[order]
        for good in range(GOODS):
            goods += s.wants[order, good]
    return UNIT * goods / max(points, 1)


@compiled
def within(value: float, most: int) -> int:
    return int(max(-most, min(most, value)))


@compiled
def card_to_play(s: State, seat: int) -> int:
    """The card with which a seat is acting or has yet to act in this round, or else `NONE`."""
    card = s.picks[seat]
    acts = s.phase > PICKS and s.drivers[card] == seat and card >= s.picks[s.turn]
    return int(card) if acts else NONE


@compiled
def room_of(s: State, seat: int, card: int) -> int:
    if card == NONE:
        return LARGEST
    return s.room if seat == s.turn else card


@compiled
def sort_seats(s: State, seat: int, inputs: FundstueckeInputs) -> None:
    for other in range(s.players):
        rank = 0
        for rival in range(s.players):
            rank += wins_tie(s, rival, other)
        place = 0 if other == seat else rank + wins_tie(s, other, seat)
        inputs.seats[place] = other
        inputs.position.yards[place].rank[rank] = 1


@compiled
def place_of(s: State, order: int, scratch: Scratch) -> int:
    """An order's rank by gain among the open orders. `scratch.notes` must hold their gains."""
    place, gains = 0, scratch.notes
    for i in range(s.open_count):
        other = s.open_orders[i]
        place += gains[other] > gains[order] or (gains[other] == gains[order] and other < order)
    return place


@compiled
def describe_table(s: State, scale: float, x: Position) -> None:
    x.players, x.goods_per_player = s.players, s.goods_per_player
    x.reveal_every_round, x.robs_anyone = s.reveal_every_round, s.robs_anyone
    x.thief_rests = s.thief_rests
    x.phase[s.phase - SUPPLY] = 1
    x.room, x.pile_touched, x.open_count = s.room, s.pile_touched, s.open_count
    x.pile_size = left = s.pile_size
    for card in range(THIEF + 1, CARDS):
        if s.drivers[card] != NONE and card_to_play(s, s.drivers[card]) != NONE:
            left -= room_of(s, s.drivers[card], card)
    x.pile_after = max(left, 0) - s.goods_per_player * s.players
    for good in range(GOODS):
        x.values[good], x.pile[good], x.bag[good] = (
            scale * s.values[good],
            s.pile[good],
            s.bag[good],
        )


@compiled
def describe_deck(s: State, scale: float, x: Position) -> None:
    x.orders_left = s.orders_left
    if s.orders_left < LAST_ORDERS:
        x.last_orders[s.orders_left] = 1
    gain = 0
    for order in range(s.order_count):
        if s.holders[order] == IN_DECK:
            gain += s.points[order]
            for good in range(GOODS):
                x.deck_wants[good] += s.wants[order, good]
    for good in range(GOODS):
        gain -= x.deck_wants[good] * s.values[good]
        x.deck_goods += x.deck_wants[good]
        x.deck_wants[good] = 10 * x.deck_wants[good] // max(s.orders_left, 1)
    x.deck_gain = int(scale * gain / max(s.orders_left, 1))


@compiled
def describe_yard(s: State, owner: int, lead: float, scale: float, x: Yard) -> None:
    x.present, x.lead, x.close_lead = 1, within(lead, 25 * UNIT), within(lead, 2 * UNIT)
    x.late_lead = within(lead / math.sqrt(1 + s.orders_left), 6 * UNIT)
    value = 0
    for good in range(GOODS):
        x.stock[good] = s.stocks[owner, good]
        value += s.stocks[owner, good] * s.values[good]
    x.stock_value = int(scale * value)
    x.went_out = s.phase > PICKS and s.drivers[s.picks[owner]] == owner
    x.rests = must_rest_next(s, owner) if s.phase > PICKS else is_resting(s, owner)
    if card_to_play(s, owner) != NONE:
        x.acts_with[s.picks[owner]] = 1


@compiled
def describe_reach(s: State, owner: int, order: int, gain: int, x: Yard) -> bool:
    """Note what an open order offers a yard, and return whether the order is in its reach."""
    lacking, card = goods_lacking(s, owner, order), card_to_play(s, owner)
    if lacking < NEAR:
        x.best_by_lack[lacking] = max(x.best_by_lack[lacking], gain)
    by_vehicle = goods_to_fetch(s, owner, order, False)
    for vehicle in range(max(1, by_vehicle), CARDS):
        x.best_by_card[vehicle] = max(x.best_by_card[vehicle], gain)
    haul = s.room if card == THIEF else vehicles_out(s) if s.phase > PICKS else s.players // 2
    by_thief = lacking <= haul and goods_to_fetch(s, owner, order, True) <= haul
    if by_thief and not (x.rests and s.phase <= PICKS):
        x.best_by_card[THIEF] = max(x.best_by_card[THIEF], gain)
    if not (by_thief if card == THIEF else by_vehicle <= room_of(s, owner, card)):
        return False
    x.best_in_reach = max(x.best_in_reach, gain)
    for good in range(GOODS):
        wanted, held = s.wants[order, good], s.stocks[owner, good]
        if wanted > held or (good == CAMERA and lacking):
            x.seeks[good] = max(x.seeks[good], gain)
        if held and (held <= wanted or good == CAMERA):
            x.relies_on[good] = max(x.relies_on[good], gain)
    return True


@compiled
def describe_orders(s: State, scale: float, scratch: Scratch, inputs: FundstueckeInputs) -> None:
    for i in range(s.open_count):
        scratch.notes[s.open_orders[i]] = int(scale * premium(s, s.open_orders[i]))
    for i in range(s.open_count):
        order = s.open_orders[i]
        gain, listed = int(scratch.notes[order]), place_of(s, order, scratch)
        x = inputs.position.orders[min(listed, LISTED - 1)]
        for place in range(s.players):
            owner = inputs.seats[place]
            in_reach = describe_reach(s, owner, order, gain, inputs.position.yards[place])
            if listed < LISTED:
                x.in_reach[place] = in_reach
                x.nearness[place] = max(0, LARGEST - goods_lacking(s, owner, order))
        if listed < LISTED:
            x.gain = gain
            for good in range(GOODS):
                x.wants[good] = s.wants[order, good]


@compiled
def describe_good(
    s: State, seat: int, good: int, scratch: Scratch, inputs: FundstueckeInputs, x: Option
) -> None:
    position = inputs.position
    for place in range(s.players):
        owner = inputs.seats[place]
        x.gains[place] = position.yards[place].seeks[good] * (card_to_play(s, owner) != NONE)
        x.stocks[place] = s.stocks[owner, good]
    x.good[good], x.value, x.held = 1, position.values[good], s.stocks[seat, good]
    x.gain = position.yards[0].seeks[good]
    for i in range(s.open_count):
        order = s.open_orders[i]
        if s.wants[order, good] > s.stocks[seat, good]:
            lacking = goods_lacking(s, seat, order)
            if lacking > s.room:
                x.sought_later += int(scratch.notes[order] / (lacking - s.room))


@compiled
def describe_take(s: State, good: int, inputs: FundstueckeInputs, x: Option) -> None:
    x.takes, x.left = 1, s.pile[good]
    for place in range(1, s.players):
        if card_to_play(s, inputs.seats[place]) != NONE:
            x.spoils = max(x.spoils, inputs.position.yards[place].seeks[good] // s.pile[good])


@compiled
def describe_theft(s: State, victim: int, good: int, inputs: FundstueckeInputs, x: Option) -> None:
    x.steals, x.left, x.victim_acts = 1, s.stocks[victim, good], card_to_play(s, victim) != NONE
    for place in range(1, s.players):
        if inputs.seats[place] == victim:
            yard = inputs.position.yards[place]
            x.victim[place - 1], x.victims_lead, x.spoils = 1, yard.late_lead, yard.relies_on[good]


@compiled
def describe_delivery(
    s: State, seat: int, order: int, scratch: Scratch, inputs: FundstueckeInputs, x: Option
) -> None:
    x.delivers, x.gain = 1, int(scratch.notes[order])
    for place in range(1, s.players):
        card = card_to_play(s, inputs.seats[place])
        fetch = goods_to_fetch(s, inputs.seats[place], order, False)
        x.gains[place] = x.gain * (card != NONE and fetch <= card)
    for good in range(GOODS):
        wanted = s.wants[order, good]
        x.size += wanted
        x.cameras += wanted if good == CAMERA else max(0, wanted - s.stocks[seat, good])


@compiled
def describe_pick(s: State, card: int, position: Position, x: Option) -> None:
    for place in range(s.players):
        x.gains[place] = position.yards[place].best_by_card[card]
    x.card[card], x.gain, x.spoils = 1, x.gains[0], x.gains[1]
    x.needed = x.gain - position.yards[0].best_by_card[card - 1] if card > THIEF + 1 else 0


@compiled
def describe_moves(s: State, seat: int, scratch: Scratch, inputs: FundstueckeInputs) -> None:
    for i in range(scratch.count):
        move, x = scratch.moves[i], inputs.options[i]
        if move == DONE:
            x.done = 1
        elif move >= DELIVER:
            describe_delivery(s, seat, move - DELIVER, scratch, inputs, x)
        elif move >= TAKE:
            describe_good(s, seat, move - TAKE, scratch, inputs, x)
            describe_take(s, move - TAKE, inputs, x)
        elif move >= STEAL:
            victim, good = divmod(move - STEAL, GOODS)
            describe_good(s, seat, good, scratch, inputs, x)
            describe_theft(s, victim, good, inputs, x)
        else:
            describe_pick(s, move - PICK, inputs.position, x)


@compiled
def describe(s: State, seat: int, scratch: Scratch, inputs: FundstueckeInputs) -> None:
    x, scale, own = inputs.position, scale_of(s), score(s, seat)
    sort_seats(s, seat, inputs)
    describe_table(s, scale, x)
    describe_deck(s, scale, x)
    for place in range(s.players):
        owner = inputs.seats[place]
        describe_yard(s, owner, scale * (score(s, owner) - own), scale, x.yards[place])
    best = x.yards[1].late_lead
    for place in range(2, s.players):
        best = max(best, x.yards[place].late_lead)
    x.behind_best, x.ahead_of_all = max(best, 0), max(-best, 0)
    describe_orders(s, scale, scratch, inputs)
    describe_moves(s, seat, scratch, inputs)


@compiled
def describe_secrets(s: State, inputs: FundstueckeInputs) -> None:
    for place in range(s.players if s.phase == PICKS else 0):
        card = s.sealed[inputs.seats[place]]
        if card != NONE:
            inputs.secrets.picks[place, card] = 1
