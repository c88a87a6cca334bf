"""What a step of Klunker did, and why a move is refused."""

from collections.abc import Iterator

from bricabrac.games.klunker.state import (
    BANK,
    BUY,
    BUYING,
    DONE,
    KEEP,
    KIND_NAMES,
    PASS,
    SAFES,
    SET_SIZE,
    SHOW,
    WINDOW_PRICE,
    WINDOWS,
    State,
)
from bricabrac.text.phrases import Phrase, phrase, pile


def narrate(before: State, after: State, seat: int, move: int) -> Iterator[Phrase]:
    if move >= BANK:
        if after.phase == WINDOWS:
            yield phrase("klunker.round", round=after.round, seat=after.start_seat)
    elif move >= BUY:
        seller = move - BUY
        key = "klunker.take_own" if seller == seat else "klunker.buy"
        yield phrase(key, seat=seat, other=seller, items=pile(KIND_NAMES, before.windows[seller]))
        yield from cashed(before, after, seat, seller)
    elif move == PASS and before.phase == BUYING:
        yield phrase("klunker.end_buying", seat=seat)
    elif move == PASS:
        yield phrase("klunker.pass", seat=seat, place=after.passes)
    elif move >= KEEP:
        yield phrase("klunker.keep", seat=seat, items={KIND_NAMES[move - KEEP]: 1})
        yield from cashed(before, after, seat, seat)
    elif move != DONE:
        yield phrase("klunker.show", seat=seat, items={KIND_NAMES[move - SHOW]: 1})
    elif not before.shown:
        yield phrase("klunker.show_nothing", seat=seat)


def cashed(before: State, after: State, seat: int, seller: int) -> Iterator[Phrase]:
    """The sets that a move cashed, read from what it changed."""
    sets = before.safes[seat] + before.windows[seller] - after.windows[seller] - after.safes[seat]
    if before.phase == SAFES and before.hand_sizes[seat] > after.hand_sizes[seat]:
        sets += sets > 0  # the card from the hand
    if sets.max() >= SET_SIZE:
        price = WINDOW_PRICE if seller != seat else 0
        paid = int(after.money[seat] - before.money[seat]) + price
        cards = pile(KIND_NAMES, sets)
        yield phrase("klunker.cash", seat=seat, items=cards, n=paid, back=int(sets.sum()) - paid)


def refuse(s: State, seat: int, move: int) -> Phrase:
    if s.phase == WINDOWS and move == DONE:
        return phrase("klunker.must_show" if s.stock_every_round else "klunker.must_stock")
    if s.phase == WINDOWS and move < DONE:
        return phrase("klunker.not_in_hand", item=KIND_NAMES[move - SHOW])
    if s.phase == SAFES and KEEP <= move < PASS:
        return phrase("klunker.not_in_hand", item=KIND_NAMES[move - KEEP])
    if s.phase != BUYING:
        return phrase("klunker.only_windows" if s.phase == WINDOWS else "klunker.only_safes")
    if move < PASS:
        return phrase("klunker.only_buying")
    if move == PASS:
        return phrase("klunker.must_buy")
    if move - BUY >= s.players:
        return phrase("refuse.no_seat", number=move - BUY)
    if not s.windows[move - BUY].any():
        return phrase("klunker.empty_window", other=move - BUY)
    return phrase("klunker.no_money")
