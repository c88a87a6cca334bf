"""Working out the inputs that `features.py` names."""

from bricabrac.bots.expert.inputs import Inputs
from bricabrac.engine.scratch import Scratch
from bricabrac.games.klunker.bot.prospects import unseen
from bricabrac.games.klunker.expert.features import CROWDED, Option, Position, Secrets, Shop
from bricabrac.games.klunker.rules import cards_needed, kinds_in_safe, payout
from bricabrac.games.klunker.state import (
    BUY,
    BUYING,
    DEALING,
    DONE,
    KEEP,
    KINDS,
    PASS,
    RATES,
    SET_SIZE,
    SHOW,
    WINDOWS,
    State,
)
from bricabrac.jit import compiled

KlunkerInputs = Inputs[Position, Secrets]


@compiled
def within(value: int, most: int) -> int:
    return max(-most, min(most, value))


@compiled
def seats_from(s: State, first: int, seat: int) -> int:
    return seat - first if seat >= first else seat - first + s.players


@compiled
def sort_kinds(s: State, seat: int, scratch: Scratch, inputs: KlunkerInputs) -> None:
    keys, order = scratch.notes, inputs.order
    for kind in range(KINDS):
        key = 4 * s.full_price[kind] + s.safes[seat, kind]
        key = 256 * key + 16 * s.hands[seat, kind] + s.windows[seat, kind]
        keys[kind], place = 64 * key + unseen(s, seat, kind), kind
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
        x.unseen = unseen(s, seat, kind)
        x.running_out = max(0, SET_SIZE - x.unseen)
        owned = min(s.hands[seat, kind] + s.safes[seat, kind], SET_SIZE)
        if owned:
            x.owned[owned - 1] = 1


@compiled
def describe_shop(s: State, owner: int, inputs: KlunkerInputs, x: Shop) -> None:
    lead = s.money[owner] - s.money[inputs.seats[0]]
    x.present, x.lead, x.close_lead = 1, within(lead, 15), within(lead, 2)
    x.broke, x.hand_size = s.money[owner] == 0, s.hand_sizes[owner]
    x.starts, x.has_passed = owner == s.start_seat, s.has_passed[owner]
    if s.phase == WINDOWS:
        x.yet_to_show = seats_from(s, s.start_seat, owner) > seats_from(s, s.start_seat, s.turn)
    for place in range(s.passes):
        if s.buyers[place] == owner:
            x.has_bought, x.buys_in = place < s.purchases, max(0, place - s.purchases + 1)
    kinds = kinds_in_safe(s, owner)
    if kinds:
        x.safe_kinds[min(kinds, CROWDED) - 1] = 1
    for place in range(KINDS):
        held, shown = s.safes[owner, inputs.order[place]], s.windows[owner, inputs.order[place]]
        if held:
            x.safe[place, held - 1] = 1
        x.window[place] = shown
        x.window_size += shown
        x.window_kinds += shown > 0
    for place in range(s.players):
        describe_purchase(s, owner, kinds, inputs.seats[place], place, x)


@compiled
def describe_purchase(s: State, buyer: int, kinds: int, seller: int, place: int, x: Shop) -> None:
    new_kinds = matches = most = 0
    for kind in range(KINDS):
        held, shown = s.safes[buyer, kind], s.windows[seller, kind]
        new_kinds += (shown > 0) & (held == 0)
        matches += shown * (held > 0)
        most = max(most, held + shown)
    x.new_kinds[place], x.matches[place] = new_kinds, matches
    for kind in range(KINDS if most >= SET_SIZE else 0):
        sets = (s.safes[buyer, kind] + s.windows[seller, kind]) // SET_SIZE
        x.pays[place] += sets * payout(s, kind, kinds + new_kinds)


@compiled
def describe_card(s: State, seat: int, kind: int, inputs: KlunkerInputs, x: Option) -> None:
    for place in range(KINDS):
        if inputs.order[place] == kind:
            x.kind[place], x.unseen = 1, inputs.position.kinds[place].unseen
    x.precious, x.in_hand = s.full_price[kind], s.hands[seat, kind]
    x.in_safe, x.in_window = s.safes[seat, kind], s.windows[seat, kind]
    x.new_kinds = x.in_safe == 0 and (x.keeps != 0 or x.in_window == 0)
    if x.keeps and x.in_safe + 1 == SET_SIZE:
        x.pays = payout(s, kind, kinds_in_safe(s, seat))
    for other in range(s.players):
        if other != seat:
            x.on_sale = max(x.on_sale, s.windows[other, kind])
            x.collectors += s.safes[other, kind] > 0
            x.most_collected = max(x.most_collected, s.safes[other, kind])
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
def describe_move(s: State, seat: int, move: int, inputs: KlunkerInputs, x: Option) -> None:
    if move >= BUY:
        describe_window(s, seat, move - BUY, inputs.position, x)
    elif move == PASS:
        x.ends_buying, x.joins_buyers = s.phase == BUYING, s.phase != BUYING
    elif move == DONE:
        x.done = 1
    else:
        x.keeps, x.shows = move >= KEEP, move < KEEP
        describe_card(s, seat, move - (KEEP if x.keeps else SHOW), inputs, x)


@compiled
def describe(s: State, seat: int, scratch: Scratch, inputs: KlunkerInputs) -> None:
    for other in range(s.players):
        inputs.seats[seats_from(s, seat, other)] = other
    sort_kinds(s, seat, scratch, inputs)
    describe_table(s, seat, inputs.position)
    describe_kinds(s, seat, inputs)
    for place in range(s.players):
        describe_shop(s, inputs.seats[place], inputs, inputs.position.shops[place])
    for i in range(scratch.count):
        describe_move(s, seat, scratch.moves[i], inputs, inputs.options[i])


@compiled
def describe_secrets(s: State, inputs: KlunkerInputs) -> None:
    x = inputs.secrets
    x.given = 1
    for place in range(KINDS):
        kind = inputs.order[place]
        x.deck[place] = s.deck[kind]
        for rival in range(s.players - 1):
            owner = inputs.seats[rival + 1]
            x.hands[rival, place] = s.hands[owner, kind]
            x.sets_in_hand[rival] += s.hands[owner, kind] + s.safes[owner, kind] >= SET_SIZE
