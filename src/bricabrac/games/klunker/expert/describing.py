"""Working out the position and the secrets that `features.py` names."""

from bricabrac.engine.scratch import Scratch
from bricabrac.games.klunker.expert.bundles import count_of, kinds_in, like, size
from bricabrac.games.klunker.expert.features import CROWDED, Position, Shop
from bricabrac.games.klunker.expert.options import describe_move
from bricabrac.games.klunker.expert.shops import (
    UNSEEN,
    KlunkerInputs,
    purchase,
    safe_at,
    seats_from,
    sort_shops,
    window_at,
    within,
)
from bricabrac.games.klunker.rules import cards_needed
from bricabrac.games.klunker.state import DEALING, KINDS, RATES, SET_SIZE, WINDOWS, State
from bricabrac.jit import compiled


@compiled
def sort_kinds(s: State, seat: int, scratch: Scratch, inputs: KlunkerInputs) -> None:
    keys, order = scratch.notes, inputs.order
    for kind in range(KINDS):
        key = 4 * s.full_price[kind] + s.safes[seat, kind]
        key = 256 * key + 16 * s.hands[seat, kind] + s.windows[seat, kind]
        keys[kind], place = 64 * key + count_of(inputs.notes[UNSEEN], kind), kind
        while place and keys[order[place - 1]] < keys[kind]:
            order[place] = order[place - 1]
            place -= 1
        order[place] = kind


@compiled
def describe_table(s: State, seat: int, x: Position) -> None:
    x.players, x.full_hand = s.players, s.hand_size
    x.stock_every_round, x.pass_any_time = s.stock_every_round, s.pass_any_time
    for rate in range(RATES):
        x.payouts[rate] = s.payouts[rate]
    x.phase[s.phase - DEALING] = 1
    x.shown, x.passes, x.purchases = s.shown, s.passes, s.purchases
    spare = s.deck_size - cards_needed(s)
    x.deck_size, x.near_end = s.deck_size, max(0, s.players * s.hand_size - s.deck_size)
    x.spare, x.close_spare, x.deck_is_short = within(spare, 24), within(spare, 4), spare < 0
    richest = 0
    for other in range(s.players):
        richest = max(richest, s.money[other] * (other != seat))
    x.own_money = min(s.money[seat], 3)
    x.behind_richest = max(0, min(richest - s.money[seat], 6))
    x.ahead_of_all = max(0, min(s.money[seat] - richest, 6))


@compiled
def describe_kinds(s: State, seat: int, inputs: KlunkerInputs) -> None:
    for place in range(KINDS):
        kind, x = inputs.order[place], inputs.position.kinds[place]
        x.precious, x.in_hand = s.full_price[kind], s.hands[seat, kind]
        x.unseen = count_of(inputs.notes[UNSEEN], kind)
        x.running_out = max(0, SET_SIZE - x.unseen)
        owned = min(s.hands[seat, kind] + s.safes[seat, kind], SET_SIZE)
        if owned:
            x.owned[owned - 1] = 1


@compiled
def describe_shop(s: State, shop: int, inputs: KlunkerInputs, x: Shop) -> None:
    owner = inputs.seats[shop]
    lead = s.money[owner] - s.money[inputs.seats[0]]
    x.present, x.lead, x.close_lead = 1, within(lead, 15), within(lead, 2)
    x.broke, x.hand_size = s.money[owner] == 0, s.hand_sizes[owner]
    x.starts, x.has_passed = owner == s.start_seat, s.has_passed[owner]
    if s.phase == WINDOWS:
        x.yet_to_show = seats_from(s, s.start_seat, owner) > seats_from(s, s.start_seat, s.turn)
    for place in range(s.passes):
        if s.buyers[place] == owner:
            x.has_bought, x.buys_in = place < s.purchases, max(0, place - s.purchases + 1)
    safe, window = safe_at(inputs, shop), window_at(inputs, shop)
    x.window_size, x.window_kinds = size(window), kinds_in(window)
    if safe:
        x.safe_kinds[min(kinds_in(safe), CROWDED) - 1] = 1
    for place in range(KINDS):
        held = s.safes[owner, inputs.order[place]]
        x.safe[place, max(held - 1, 0)] = held > 0
        x.window[place] = s.windows[owner, inputs.order[place]]
    for seller in range(s.players):
        x.pays[seller], x.new_kinds[seller] = purchase(s, inputs, safe, window_at(inputs, seller))
        x.matches[seller] = size(like(window_at(inputs, seller), safe))


@compiled
def describe(s: State, seat: int, scratch: Scratch, inputs: KlunkerInputs) -> None:
    sort_shops(s, seat, inputs)
    sort_kinds(s, seat, scratch, inputs)
    describe_table(s, seat, inputs.position)
    describe_kinds(s, seat, inputs)
    for place in range(s.players):
        describe_shop(s, place, inputs, inputs.position.shops[place])
    for i in range(scratch.count):
        describe_move(s, seat, scratch.moves[i], inputs, inputs.options[i])


@compiled
def describe_secrets(s: State, inputs: KlunkerInputs) -> None:
    x = inputs.secrets
    for place in range(KINDS):
        kind = inputs.order[place]
        x.deck[place] = s.deck[kind]
        for rival in range(s.players - 1):
            owner = inputs.seats[rival + 1]
            x.hands[rival, place] = s.hands[owner, kind]
            x.sets_in_hand[rival] += s.hands[owner, kind] + s.safes[owner, kind] >= SET_SIZE
