"""How `normal` plays Fundstücke: a rating for each legal move. `weights.json` holds the weights.

Ratings are in units of an average good, so that they suit editions with other values.
"""

from typing import Annotated, Protocol

import numpy as np

from bricabrac.engine.scratch import Scratch
from bricabrac.games.fundstuecke.rules import goods_lacking, is_resting, score, wins_tie
from bricabrac.games.fundstuecke.state import (
    CAMERA,
    CARDS,
    DELIVER,
    DONE,
    GOODS,
    NONE,
    PICK,
    PICKS,
    STEAL,
    STEALING,
    TAKE,
    THIEF,
    State,
)
from bricabrac.jit import Float, Floats, compiled, layout

OUT_OF_REACH = 99


class Weights(Protocol):
    pick_bias: Annotated[Floats, "f8", CARDS]
    pick_by_rival: Annotated[Floats, "f8", CARDS]  # for each rival that would win a tie
    pick_by_table: Annotated[Floats, "f8", CARDS]  # for each player beyond four
    pick_if_first: Annotated[Floats, "f8", CARDS]  # when no rival would win a tie
    pick_by_pile: Annotated[Floats, "f8", CARDS]  # as the pile grows beyond two goods a player
    pick_order: Annotated[Floats, "f8", CARDS]
    pick_if_second: Annotated[Floats, "f8", CARDS]  # when one rival would win a tie
    pick_contested: Annotated[Floats, "f8", CARDS]  # for the best order of a rival who wins ties
    pick_needed: Float  # for what the next smaller vehicle would miss of the best order
    pick_outrun: Float  # for the best order that a smaller vehicle gives a rival
    pick_load: Float
    pick_loot: Float
    take_value: Float
    take_camera: Float
    take_for_order: Float
    take_for_later: Float
    take_duplicate: Float
    order_per_good: Float
    order_least: Float
    steal_eagerness: Float
    steal_from_leader: Float
    steal_from_driver: Float
    steal_needed: Float  # for the best order that the victim could just fill with this good
    deliver_gain: Float
    deliver_eagerness: Float


WEIGHTS = layout(Weights)


@compiled
def unit(s: State) -> float:
    total = 0
    for good in range(GOODS):
        total += s.values[good]
    return max(total / GOODS, s.points[0] / 20, 0.2)


@compiled
def premium(s: State, order: int) -> int:
    """What an order pays beyond the values of its goods."""
    points = s.points[order]
    for good in range(GOODS):
        points -= s.wants[order, good] * s.values[good]
    return int(points)


@compiled
def on_offer(s: State, seat: int, good: int, stealing: bool) -> int:
    if not stealing:
        return int(s.pile[good])
    goods = 0
    for other in range(s.players):
        goods += s.stocks[other, good] * (other != seat)
    return goods


@compiled
def goods_to_fetch(s: State, seat: int, order: int, stealing: bool) -> int:
    """How many goods from the pile, or from the rivals, would complete an order."""
    cameras = s.wants[order, CAMERA] - s.stocks[seat, CAMERA]
    for good in range(CAMERA):
        short = s.wants[order, good] - s.stocks[seat, good]
        if short > 0:
            cameras += max(0, short - on_offer(s, seat, good, stealing))
    if cameras > 0 and cameras > on_offer(s, seat, CAMERA, stealing):
        return OUT_OF_REACH
    return goods_lacking(s, seat, order)


@compiled
def best_premiums(s: State, seat: int) -> Floats:
    """For each card, the best premium of an order that it could fill if it went first."""
    best, haul = np.zeros(CARDS), s.players // 2  # what a thief can expect to carry off
    for i in range(s.open_count):
        order = s.open_orders[i]
        gain = premium(s, order) / (2 * unit(s))
        if not is_resting(s, seat) and goods_to_fetch(s, seat, order, True) <= haul:
            best[THIEF] = max(best[THIEF], gain)
        for card in range(max(1, goods_to_fetch(s, seat, order, False)), CARDS):
            best[card] = max(best[card], gain)
    return best


@compiled
def rate_picks(s: State, seat: int, scratch: Scratch, weights: Weights) -> None:
    own, contested, outrun = best_premiums(s, seat), np.zeros(CARDS), np.zeros(CARDS)
    stronger = loot = 0
    for other in range(s.players):
        if other != seat:
            theirs, wins = best_premiums(s, other), wins_tie(s, other, seat)
            stronger += wins
            for card in range(CARDS):
                contested[card] = max(contested[card], wins * theirs[card])
                outrun[card] = max(outrun[card], theirs[card - 1] if card > 1 else 0.0)
    for good in range(GOODS):
        loot += on_offer(s, seat, good, True)
    haul = s.players // 2
    for i in range(scratch.count):
        card = scratch.moves[i] - PICK
        goods = (
            weights.pick_loot * min(loot, 2 * haul) / (2 * haul)
            if card == THIEF
            else weights.pick_load * min(card, max(0, s.pile_size - card * (card - 1) / 3)) / 3
        )
        scratch.weights[i] = (
            weights.pick_order[card] * own[card]
            + weights.pick_bias[card]
            + weights.pick_by_rival[card] * stronger / 2
            + weights.pick_by_table[card] * (s.players - 4)
            + weights.pick_if_first[card] * (stronger == 0)
            + weights.pick_if_second[card] * (stronger == 1)
            + weights.pick_by_pile[card] * min(s.pile_size / s.players - 2, 2)
            + weights.pick_contested[card] * contested[card]
            + weights.pick_needed * (own[card] - own[card - 1] if card > 1 else 0.0)
            + weights.pick_outrun * min(own[card], outrun[card])
            + goods
        )


@compiled
def note_needs(s: State, seat: int, scratch: Scratch, weights: Weights) -> None:
    """Rate each good, in `scratch.notes`.

    A good counts for its own value, for the best order in this turn's reach, and for later orders.
    """
    scale = unit(s)
    target, best = NONE, weights.order_least
    for good in range(GOODS):
        scratch.notes[good] = weights.take_value * s.values[good] / scale
        if s.orders_left:
            spare = weights.take_duplicate * s.stocks[seat, good]
            scratch.notes[good] += weights.take_camera if good == CAMERA else spare
    for i in range(s.open_count):
        order = s.open_orders[i]
        lacking = goods_lacking(s, seat, order)
        if not lacking:
            continue
        gain = premium(s, order) / scale
        in_reach = lacking <= s.room
        if in_reach and goods_to_fetch(s, seat, order, s.phase == STEALING) <= s.room:
            if gain + weights.order_per_good * lacking > best:
                target, best = order, gain + weights.order_per_good * lacking
        elif s.orders_left:
            for good in range(CAMERA):
                if s.wants[order, good] > s.stocks[seat, good]:
                    scratch.notes[good] += weights.take_for_later * gain / (lacking * lacking)
    if target != NONE:
        for good in range(GOODS):
            if good == CAMERA or s.wants[target, good] > s.stocks[seat, good]:
                scratch.notes[good] += weights.take_for_order


@compiled
def rate_delivery(s: State, seat: int, order: int, weights: Weights) -> float:
    gain = premium(s, order)
    for good in range(CAMERA):
        cameras = max(0, s.wants[order, good] - s.stocks[seat, good])
        gain -= cameras * (s.values[CAMERA] - s.values[good])
    eagerness = weights.deliver_eagerness if s.orders_left else 0.0
    return weights.deliver_gain * gain / unit(s) + eagerness


@compiled
def rate_theft(s: State, victim: int, good: int, scratch: Scratch, weights: Weights) -> float:
    lead = (score(s, victim) - score(s, s.turn)) / (10 * unit(s))
    goes_out, needed = s.drivers[s.picks[victim]] == victim, 0
    for i in range(s.open_count if goes_out else 0):
        order = s.open_orders[i]
        relied_on = good == CAMERA or s.stocks[victim, good] <= s.wants[order, good]
        if relied_on and goods_lacking(s, victim, order) == s.picks[victim]:
            needed = max(needed, premium(s, order))
    return float(
        scratch.notes[good]
        + weights.steal_eagerness
        + weights.steal_from_leader * max(-1.0, min(1.0, lead))
        + weights.steal_from_driver * goes_out
        + weights.steal_needed * needed / (2 * unit(s))
    )


@compiled
def rate_moves(s: State, seat: int, scratch: Scratch, weights: Weights) -> None:
    scratch.effort += scratch.count + 2 * s.open_count
    if s.phase == PICKS:
        rate_picks(s, seat, scratch, weights)
        return
    if scratch.moves[0] < DELIVER:
        note_needs(s, seat, scratch, weights)
    for i in range(scratch.count):
        move = scratch.moves[i]
        if move == DONE:
            scratch.weights[i] = 0
        elif move >= DELIVER:
            scratch.weights[i] = rate_delivery(s, seat, move - DELIVER, weights)
        elif move >= TAKE:
            scratch.weights[i] = scratch.notes[move - TAKE]
        else:
            victim, good = divmod(move - STEAL, GOODS)
            scratch.weights[i] = rate_theft(s, victim, good, scratch, weights)
