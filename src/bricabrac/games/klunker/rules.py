"""The rules of Klunker, numbered as in docs/players/klunker.md."""

from bricabrac.engine.scratch import Scratch, add_draw, add_option
from bricabrac.engine.steps import CHANCE_ACTS, EVERYONE, NOBODY, SPECTATOR
from bricabrac.games.klunker.state import (
    BANK,
    BANKING,
    BUY,
    BUYING,
    COMPONENT_BYTES,
    DEAL,
    DEALING,
    DONE,
    KEEP,
    KINDS,
    OVER,
    PASS,
    PUBLIC_BYTES,
    RATES,
    SAFES,
    SET_SIZE,
    SHOW,
    UNSEEN,
    WINDOW_PRICE,
    WINDOWS,
    State,
)
from bricabrac.jit import compiled, copy_head


@compiled
def left_of(s: State, seat: int) -> int:
    return seat + 1 if seat + 1 < s.players else 0


@compiled
def window_size(s: State, seat: int) -> int:
    size = 0
    for kind in range(KINDS):
        size += s.windows[seat, kind]
    return size


@compiled
def kinds_in_safe(s: State, seat: int) -> int:
    kinds = 0
    for kind in range(KINDS):
        kinds += s.safes[seat, kind] > 0
    return kinds


# K1 Set-up


@compiled
def set_up(s: State) -> None:
    copy_head(s, s, COMPONENT_BYTES)
    for kind in range(KINDS):
        s.deck[kind] = s.cards[kind]
        s.deck_size += s.cards[kind]
    s.round = 1
    s.phase = BANKING if s.starting_money else DEALING


@compiled
def bank(s: State, kind: int) -> None:
    s.deck[kind] -= 1
    s.deck_size -= 1
    s.money[s.turn] += 1
    if s.money[s.turn] == s.starting_money:
        s.turn = left_of(s, s.turn)
        if s.turn == s.start_seat:
            s.phase = DEALING


# K2 Deal


@compiled
def deal(s: State, kind: int) -> None:
    s.deck[kind] -= 1
    s.deck_size -= 1
    s.hands[s.turn, kind] += 1
    s.hand_sizes[s.turn] += 1
    find_short_hand(s)


@compiled
def find_short_hand(s: State) -> None:
    while s.hand_sizes[s.turn] == s.hand_size:
        s.turn = left_of(s, s.turn)
        if s.turn == s.start_seat:
            s.phase = WINDOWS
            return


# K3 Windows


@compiled
def show(s: State, seat: int, kind: int) -> None:
    s.hands[seat, kind] -= 1
    s.hand_sizes[seat] -= 1
    s.windows[seat, kind] += 1
    s.shown += 1


@compiled
def is_stocked(s: State, seat: int) -> bool:
    return s.shown > 0 if s.stock_every_round else window_size(s, seat) > 0


@compiled
def finish_window(s: State) -> None:
    s.shown = 0
    s.turn = left_of(s, s.turn)
    if s.turn == s.start_seat:
        s.phase = SAFES


# K4 Safes


@compiled
def keep(s: State, seat: int, kind: int) -> None:
    s.hands[seat, kind] -= 1
    s.hand_sizes[seat] -= 1
    s.safes[seat, kind] += 1
    if s.safes[seat, kind] == SET_SIZE:
        cash_sets(s, seat)
    next_keeper(s)


@compiled
def join_buyers(s: State, seat: int) -> None:
    s.has_passed[seat] = True
    s.buyers[s.passes] = seat
    s.passes += 1
    if s.passes < s.players:
        next_keeper(s)
    else:
        s.phase = BUYING
        s.turn = s.buyers[0]


@compiled
def next_keeper(s: State) -> None:
    s.turn = left_of(s, s.turn)
    while s.has_passed[s.turn]:
        s.turn = left_of(s, s.turn)


# K5 Buying


@compiled
def may_buy(s: State, seat: int, seller: int) -> bool:
    return window_size(s, seller) > 0 and (seller == seat or s.money[seat] >= WINDOW_PRICE)


@compiled
def may_end_buying(s: State, seat: int) -> bool:
    return s.pass_any_time != 0 or window_size(s, seat) == 0


@compiled
def take_window(s: State, seat: int, seller: int) -> None:
    if seller != seat:
        s.money[seat] -= WINDOW_PRICE
        s.money[seller] += WINDOW_PRICE
    for kind in range(KINDS):
        s.safes[seat, kind] += s.windows[seller, kind]
        s.windows[seller, kind] = 0
    cash_sets(s, seat)


@compiled
def buy(s: State, seat: int, seller: int) -> None:
    take_window(s, seat, seller)
    s.purchases += 1
    if s.purchases < s.players:
        s.turn = s.buyers[s.purchases]
    else:
        end_round(s)


@compiled
def end_buying(s: State, seat: int) -> None:
    s.start_seat = seat
    end_round(s)


# K6 Sets


@compiled
def payout(s: State, kind: int, kinds: int) -> int:
    """What a set pays out of a safe that holds this many kinds, its own included."""
    return int(s.payouts[0 if s.full_price[kind] else min(kinds, RATES) - 1])


@compiled
def cash_sets(s: State, seat: int) -> None:
    kinds = kinds_in_safe(s, seat)
    for kind in range(KINDS):
        while s.safes[seat, kind] >= SET_SIZE:
            paid = payout(s, kind, kinds)
            s.safes[seat, kind] -= SET_SIZE
            s.money[seat] += paid
            s.paid_out[kind] += paid
            s.deck[kind] += SET_SIZE - paid
            s.deck_size += SET_SIZE - paid


# K7 End


@compiled
def cards_needed(s: State) -> int:
    needed = 0
    for seat in range(s.players):
        needed += s.hand_size - s.hand_sizes[seat]
    return needed


@compiled
def end_round(s: State) -> None:
    s.passes = s.purchases = 0
    for seat in range(s.players):
        s.has_passed[seat] = s.buyers[seat] = 0
    if s.deck_size < cards_needed(s):
        s.phase = OVER
        return
    s.round += 1
    s.phase = DEALING
    s.turn = s.start_seat
    find_short_hand(s)


@compiled
def score(s: State, seat: int) -> int:
    return int(s.money[seat])


# Steps


@compiled
def actors(s: State) -> int:
    if s.phase <= DEALING:
        return CHANCE_ACTS
    return 0 if s.phase == OVER else 1 << s.turn


@compiled
def list_moves(s: State, seat: int, scratch: Scratch) -> None:
    scratch.count = 0
    if s.phase == BUYING:
        if may_end_buying(s, seat):
            add_option(scratch, PASS)
        for seller in range(s.players):
            if may_buy(s, seat, seller):
                add_option(scratch, BUY + seller)
        return
    for kind in range(KINDS):
        if s.hands[seat, kind]:
            add_option(scratch, (SHOW if s.phase == WINDOWS else KEEP) + kind)
    if s.phase == SAFES:
        add_option(scratch, PASS)
    elif is_stocked(s, seat):
        add_option(scratch, DONE)


@compiled
def list_draws(s: State, scratch: Scratch) -> None:
    scratch.count = 0
    for kind in range(KINDS):
        add_draw(scratch, (BANK if s.phase == BANKING else DEAL) + kind, s.deck[kind])


@compiled
def apply(s: State, seat: int, move: int) -> None:
    if move >= DEAL:
        deal(s, move - DEAL)
    elif move >= BANK:
        bank(s, move - BANK)
    elif move >= BUY:
        buy(s, seat, move - BUY)
    elif move == PASS and s.phase == BUYING:
        end_buying(s, seat)
    elif move == PASS:
        join_buyers(s, seat)
    elif move >= KEEP:
        keep(s, seat, move - KEEP)
    elif move == DONE:
        finish_window(s)
    else:
        show(s, seat, move - SHOW)


@compiled
def ends_turn(s: State, move: int) -> bool:
    return move >= DONE


# Secrets


@compiled
def witness(s: State, seat: int, move: int) -> int:
    if move >= DEAL:
        return s.turn
    return NOBODY if move >= BANK else EVERYONE


@compiled
def redact(s: State, move: int) -> int:
    return (DEAL if move >= DEAL else BANK) + UNSEEN


@compiled
def is_sealed(s: State) -> bool:
    return False


@compiled
def observe(s: State, seat: int, known: State) -> None:
    copy_head(s, known, PUBLIC_BYTES)
    if seat != SPECTATOR:
        for kind in range(KINDS):
            known.hands[seat, kind] = s.hands[seat, kind]
