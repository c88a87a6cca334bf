"""What a step of Klunker did, and why a move is refused."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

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
from bricabrac.text.phrases import Phrase, Pile, phrase, pile


def narrate(before: State, after: State, seat: int, move: int) -> Iterator[Phrase]:
    if move >= BANK:
        if after.phase == WINDOWS:
            yield phrase("klunker.round", round=after.round, seat=after.start_seat)
    elif move >= BUY:
        seller = move - BUY
        key = "klunker.take_own" if seller == seat else "klunker.buy"
        yield phrase(key, seat=seat, other=seller, items=pile(KIND_NAMES, before.windows[seller]))
        yield from _cashing(before, after, seat, seller)
    elif move == PASS and before.phase == BUYING:
        yield phrase("klunker.end_buying", seat=seat)
    elif move == PASS:
        yield phrase("klunker.pass", seat=seat, place=after.passes)
    elif move >= KEEP:
        yield phrase("klunker.keep", seat=seat, items={KIND_NAMES[move - KEEP]: 1})
        yield from _cashing(before, after, seat, seat)
    elif move != DONE:
        yield phrase("klunker.show", seat=seat, items={KIND_NAMES[move - SHOW]: 1})
    elif not before.shown:
        yield phrase("klunker.show_nothing", seat=seat)


class Sets(NamedTuple):
    cards: Pile
    paid: int
    back: int  # cards that go back into the deck


def _cashing(before: State, after: State, seat: int, seller: int) -> Iterator[Phrase]:
    if sets := cashed(before, after, seat, seller):
        yield phrase("klunker.cash", seat=seat, items=sets.cards, n=sets.paid, back=sets.back)


def cashed(before: State, after: State, seat: int, seller: int) -> Sets | None:
    """The sets that a move cashed, read from what it changed."""
    sets = before.safes[seat] + before.windows[seller] - after.windows[seller] - after.safes[seat]
    if before.phase == SAFES and before.hand_sizes[seat] > after.hand_sizes[seat]:
        sets += sets > 0  # adds the card from the hand
    if sets.max() < SET_SIZE:
        return None
    price = WINDOW_PRICE if seller != seat else 0
    paid = int(after.money[seat] - before.money[seat]) + price
    return Sets(pile(KIND_NAMES, sets), paid, int(sets.sum()) - paid)


def break_down(s: State, seat: int, story: Sequence[Phrase]) -> dict[str, int]:
    sets = [said for said in story if said["say"] == "klunker.cash"]
    trades = [said for said in story if said["say"] == "klunker.buy"]
    return {
        "start": s.starting_money,
        "sets": sum(said["n"] for said in sets if said["seat"] == seat),
        "sales": WINDOW_PRICE * sum(said["other"] == seat for said in trades),
        "purchases": -WINDOW_PRICE * sum(said["seat"] == seat for said in trades),
    }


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
