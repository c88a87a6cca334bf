"""Working out what each move would do: the options that `features.py` names."""

from bricabrac.games.klunker.expert.bundles import (
    at_least,
    exactly,
    kinds_in,
    like,
    one_card,
    size,
    takings,
    uncashed,
)
from bricabrac.games.klunker.expert.features import CROWDED, Option, Position
from bricabrac.games.klunker.expert.shops import (
    HAND,
    PRECIOUS,
    UNSEEN,
    KlunkerInputs,
    purchase,
    safe_at,
    seats_from,
    window_at,
    within,
)
from bricabrac.games.klunker.rules import payout
from bricabrac.games.klunker.state import (
    BUY,
    BUYING,
    DONE,
    KEEP,
    KINDS,
    PASS,
    SET_SIZE,
    SHOW,
    State,
)
from bricabrac.jit import compiled


@compiled
def describe_card(s: State, seat: int, kind: int, inputs: KlunkerInputs, x: Option) -> None:
    for place in range(KINDS):
        if inputs.order[place] == kind:
            x.kind[place], x.unseen = 1, inputs.position.kinds[place].unseen
    x.precious, x.in_hand = s.full_price[kind], s.hands[seat, kind]
    x.in_safe, x.in_window = s.safes[seat, kind], s.windows[seat, kind]
    x.new_kinds = x.in_safe == 0 and (x.keeps != 0 or x.in_window == 0)
    if x.keeps and x.in_safe + 1 == SET_SIZE:
        x.pays = payout(s, kind, kinds_in(safe_at(inputs, 0)))
    for place in range(s.players):
        held, shown = s.safes[inputs.seats[place], kind], s.windows[inputs.seats[place], kind]
        x.in_safes[place], x.in_windows[place] = held, shown
        if place:
            x.on_sale, x.most_collected = max(x.on_sale, shown), max(x.most_collected, held)
            x.collectors += held > 0
    owned = x.in_safe + x.in_hand
    x.set_in_hand, x.set_on_sale = owned >= SET_SIZE, owned < SET_SIZE <= owned + x.on_sale
    x.rivals_set = x.most_collected + x.in_window + x.shows >= SET_SIZE


@compiled
def describe_window(s: State, seat: int, seller: int, position: Position, x: Option) -> None:
    place, own = seats_from(s, seat, seller), position.shops[0]
    x.takes_own, x.buys, x.seller[place] = seller == seat, seller != seat, 1
    x.pays, x.new_kinds, x.matches = own.pays[place], own.new_kinds[place], own.matches[place]
    x.size, x.sellers_lead = position.shops[place].window_size, position.shops[place].lead
    for kind in range(KINDS):
        x.hand_matches += min(s.windows[seller, kind], s.hands[seat, kind])
    for other in range(1, s.players):
        if position.shops[other].buys_in:
            x.pays_later_buyer = max(x.pays_later_buyer, position.shops[other].pays[place])


@compiled
def describe_purchases(s: State, card: int, seller: int, inputs: KlunkerInputs, x: Option) -> None:
    x.rivals_fewest_kinds = KINDS
    for place in range(s.players):
        if x.keeps:
            safe, window = uncashed(safe_at(inputs, 0) + card), window_at(inputs, place)
        else:
            safe, window = safe_at(inputs, place), window_at(inputs, seller) + card
        pays, new_kinds = purchase(s, inputs, safe, window)
        x.would_pay[place], x.would_add_kinds[place] = pays, new_kinds
        if place:
            x.rivals_best_pay = max(x.rivals_best_pay, pays)
            x.rivals_fewest_kinds = min(x.rivals_fewest_kinds, new_kinds)


@compiled
def describe_safe(s: State, card: int, seller: int, inputs: KlunkerInputs, x: Option) -> None:
    takes_window = not (x.keeps or x.joins_buyers or x.ends_buying)
    filled = safe_at(inputs, 0) + card + window_at(inputs, seller) * takes_window
    safe, hand = uncashed(filled), inputs.notes[HAND] - card
    x.kinds_after[max(min(kinds_in(safe), CROWDED) - 1, 0)] = safe != 0
    for count in range(1, SET_SIZE):
        x.piles_after[count - 1] = size(exactly(safe, count))
    x.sets_with_hand = size(at_least(safe + hand, SET_SIZE))
    x.near_sets_with_hand = size(exactly(safe + hand, SET_SIZE - 1))
    x.strays_in_hand = kinds_in(hand - like(hand, safe))
    alive = at_least(safe + hand + inputs.notes[UNSEEN], SET_SIZE)
    x.dead_piles = kinds_in(safe - like(safe, alive))
    pays, richest = takings(s, filled, inputs.notes[PRECIOUS]), 0
    for place in range(1, s.players):
        richest = max(richest, s.money[inputs.seats[place]] + (place == seller))
    x.lead_after = within(s.money[inputs.seats[0]] + pays - x.buys - richest, 3)
    x.spare_after = within(inputs.position.spare + size(filled - safe) - pays - (card != 0), 4)


@compiled
def describe_move(s: State, seat: int, move: int, inputs: KlunkerInputs, x: Option) -> None:
    card = seller = 0  # `card` is a bundle, and `seller` a shop's place
    if move >= BUY:
        describe_window(s, seat, move - BUY, inputs.position, x)
        seller = seats_from(s, seat, move - BUY)
    elif move == PASS:
        x.ends_buying, x.joins_buyers = s.phase == BUYING, s.phase != BUYING
    elif move == DONE:
        x.done = 1
    else:
        x.keeps, x.shows = move >= KEEP, move < KEEP
        kind = move - (KEEP if x.keeps else SHOW)
        describe_card(s, seat, kind, inputs, x)
        card = one_card(kind)
    if move not in (PASS, DONE):
        describe_purchases(s, card, seller, inputs, x)
    describe_safe(s, card, seller, inputs, x)
