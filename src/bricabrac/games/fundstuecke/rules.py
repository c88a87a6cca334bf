"""The rules of Fundstücke, numbered as in docs/players/fundstuecke.md."""

from bricabrac.engine.scratch import Scratch, add_draw, add_option
from bricabrac.engine.steps import CHANCE_ACTS, EVERYONE
from bricabrac.games.fundstuecke.state import (
    CAMERA,
    CARDS,
    COMPONENT_BYTES,
    DELIVER,
    DONE,
    DRAWING_TOKENS,
    GOOD,
    GOODS,
    IN_DECK,
    LOADING,
    NONE,
    OPEN,
    ORDER,
    OVER,
    PICK,
    PICKS,
    PUBLIC_BYTES,
    SEALED_PICK,
    STEAL,
    STEALING,
    SUPPLY,
    TAKE,
    THIEF,
    TOKEN,
    TOKENS,
    State,
)
from bricabrac.jit import compiled, copy_head

# F1 Set-up


@compiled
def set_up(s: State) -> None:
    copy_head(s, s, COMPONENT_BYTES)
    for good in range(GOODS):
        s.bag[good] = s.goods[good]
        s.bag_size += s.goods[good]
    for order in range(s.order_count):
        s.holders[order] = IN_DECK
    s.orders_left = s.order_count
    s.round = 1
    clear_picks(s)


@compiled
def draw_token(s: State, token: int) -> None:
    s.tokens[s.turn] = token
    s.turn += 1
    if s.turn == s.players:
        start_round(s)


# F2 Supply


@compiled
def pile_is_short(s: State) -> bool:
    return s.pile_size < s.goods_per_player * s.players


@compiled
def start_round(s: State) -> None:
    clear_picks(s)
    reveals = pile_is_short(s) or s.reveal_every_round or not s.pile_touched
    s.phase = SUPPLY if reveals else PICKS
    s.pile_touched = False


@compiled
def reveal_order(s: State, order: int) -> None:
    s.holders[order] = OPEN
    s.orders_left -= 1
    list_open_orders(s)
    for good in range(GOODS):
        s.goods_due += s.wants[order, good]
    go_on_supplying(s)


@compiled
def list_open_orders(s: State) -> None:
    count = 0
    for order in range(s.order_count):
        s.open_orders[order] = 0
        if s.holders[order] == OPEN:
            s.open_orders[count] = order
            count += 1
    s.open_count = count


@compiled
def add_to_pile(s: State, good: int) -> None:
    s.bag[good] -= 1
    s.bag_size -= 1
    s.pile[good] += 1
    s.pile_size += 1
    s.goods_due -= 1
    go_on_supplying(s)


@compiled
def go_on_supplying(s: State) -> None:
    s.goods_due = min(s.goods_due, s.bag_size)
    if not s.goods_due and not (pile_is_short(s) and s.orders_left and s.bag_size):
        s.phase = PICKS


# F3 Picks


@compiled
def clear_picks(s: State) -> None:
    s.yet_to_pick = (1 << s.players) - 1
    for seat in range(s.players):
        s.picks[seat] = s.sealed[seat] = NONE
    for card in range(CARDS):
        s.drivers[card] = NONE


@compiled
def is_resting(s: State, seat: int) -> bool:
    return bool(s.resting >> seat & 1)


@compiled
def must_rest_next(s: State, seat: int) -> bool:
    return bool(s.thief_rests and s.picks[seat] == THIEF)


@compiled
def pick(s: State, seat: int, card: int) -> None:
    s.sealed[seat] = card
    s.yet_to_pick &= ~(1 << seat)
    if not s.yet_to_pick:
        for other in range(s.players):
            s.picks[other] = s.sealed[other]
        break_ties(s)
        send_out(s, THIEF)


# F4 Ties


@compiled
def wins_tie(s: State, seat: int, other: int) -> bool:
    return bool(s.tokens[seat] < s.tokens[other])


@compiled
def break_ties(s: State) -> None:
    for card in range(CARDS):
        lowest = highest = NONE
        for seat in range(s.players):
            if s.picks[seat] == card:
                if lowest == NONE or wins_tie(s, seat, lowest):
                    lowest = seat
                if highest == NONE or wins_tie(s, highest, seat):
                    highest = seat
        s.drivers[card] = lowest
        if lowest != highest:
            s.tokens[lowest], s.tokens[highest] = s.tokens[highest], s.tokens[lowest]


@compiled
def send_out(s: State, lowest_card: int) -> None:
    """Give the turn to the next card that went out."""
    for card in range(lowest_card, CARDS):
        if s.drivers[card] != NONE:
            s.turn = s.drivers[card]
            s.phase = STEALING if card == THIEF else LOADING
            s.room = vehicles_out(s) if card == THIEF else card
            return
    end_round(s)


# F5 Thief


@compiled
def vehicles_out(s: State) -> int:
    vehicles = 0
    for card in range(THIEF + 1, CARDS):
        vehicles += s.drivers[card] != NONE
    return vehicles


@compiled
def may_rob(s: State, seat: int, victim: int) -> bool:
    return victim != seat and (s.robs_anyone != 0 or s.drivers[s.picks[victim]] == victim)


@compiled
def steal(s: State, seat: int, victim: int, good: int) -> None:
    s.stocks[victim, good] -= 1
    s.stocks[seat, good] += 1
    s.room -= 1


# F6 Vehicles


@compiled
def must_load(s: State) -> bool:
    return s.phase == LOADING and s.room > 0 and s.pile_size > 0


@compiled
def take(s: State, seat: int, good: int) -> None:
    s.pile[good] -= 1
    s.pile_size -= 1
    s.pile_touched = True
    s.stocks[seat, good] += 1
    s.room -= 1


# F7 Orders


@compiled
def goods_lacking(s: State, seat: int, order: int) -> int:
    """How many more goods a seat needs, once its cameras have filled what they can."""
    cameras = s.wants[order, CAMERA]
    for good in range(CAMERA):
        cameras += max(0, s.wants[order, good] - s.stocks[seat, good])
    return int(max(0, cameras - s.stocks[seat, CAMERA]))


@compiled
def deliver(s: State, seat: int, order: int) -> None:
    cameras = 0
    for good in range(GOODS):
        wanted = s.wants[order, good] + (cameras if good == CAMERA else 0)
        spent = min(wanted, s.stocks[seat, good])
        cameras += wanted - spent
        s.stocks[seat, good] -= spent
        s.bag[good] += spent
        s.bag_size += spent
    s.earned[seat] += s.points[order]
    s.holders[order] = seat
    list_open_orders(s)


# F8 End


@compiled
def end_round(s: State) -> None:
    s.room = 0
    if s.orders_left:
        s.round, s.resting = s.round + 1, 0
        for seat in range(s.players):
            s.resting |= must_rest_next(s, seat) << seat
        start_round(s)
    else:
        s.phase = OVER


@compiled
def score(s: State, seat: int) -> int:
    total = s.earned[seat]
    for good in range(GOODS):
        total += s.stocks[seat, good] * s.values[good]
    return int(total)


# Steps


@compiled
def actors(s: State) -> int:
    if s.phase <= SUPPLY:
        return CHANCE_ACTS
    if s.phase == PICKS:
        return s.yet_to_pick
    return 0 if s.phase == OVER else 1 << s.turn


@compiled
def list_moves(s: State, seat: int, scratch: Scratch) -> None:
    scratch.count = 0
    if s.phase == PICKS:
        for card in range(THIEF + is_resting(s, seat), CARDS):
            add_option(scratch, PICK + card)
    elif must_load(s):
        for good in range(GOODS):
            if s.pile[good]:
                add_option(scratch, TAKE + good)
    else:
        if s.phase == STEALING and s.room:
            list_thefts(s, scratch)
        for i in range(s.open_count):
            if not goods_lacking(s, s.turn, s.open_orders[i]):
                add_option(scratch, DELIVER + s.open_orders[i])
        add_option(scratch, DONE)


@compiled
def list_thefts(s: State, scratch: Scratch) -> None:
    for victim in range(s.players):
        if may_rob(s, s.turn, victim):
            for good in range(GOODS):
                if s.stocks[victim, good]:
                    add_option(scratch, STEAL + victim * GOODS + good)


@compiled
def list_draws(s: State, scratch: Scratch) -> None:
    scratch.count = 0
    if s.phase == DRAWING_TOKENS:
        for token in range(TOKENS):
            free = 1
            for seat in range(s.turn):
                free -= s.tokens[seat] == token + 1
            add_draw(scratch, TOKEN + token, free)
    elif s.goods_due:
        for good in range(GOODS):
            add_draw(scratch, GOOD + good, s.bag[good])
    else:
        for order in range(s.order_count):
            add_draw(scratch, ORDER + order, int(s.holders[order] == IN_DECK))


@compiled
def apply(s: State, seat: int, move: int) -> None:
    if move >= GOOD:
        add_to_pile(s, move - GOOD)
    elif move >= ORDER:
        reveal_order(s, move - ORDER)
    elif move >= TOKEN:
        draw_token(s, move - TOKEN + 1)
    elif move == DONE:
        send_out(s, s.picks[seat] + 1)
    elif move >= DELIVER:
        deliver(s, seat, move - DELIVER)
    elif move >= TAKE:
        take(s, seat, move - TAKE)
    elif move >= STEAL:
        steal(s, seat, (move - STEAL) // GOODS, (move - STEAL) % GOODS)
    else:
        pick(s, seat, move - PICK)


@compiled
def ends_turn(s: State, move: int) -> bool:
    return move < STEAL or move == DONE


# Secrets


@compiled
def witness(s: State, seat: int, move: int) -> int:
    return seat if move < STEAL else EVERYONE


@compiled
def redact(s: State, move: int) -> int:
    return SEALED_PICK


@compiled
def is_sealed(s: State) -> bool:
    return s.phase == PICKS


@compiled
def observe(s: State, seat: int, known: State) -> None:
    copy_head(s, known, PUBLIC_BYTES)
    for other in range(s.players):
        known.sealed[other] = s.sealed[other] if other == seat else s.picks[other]
