"""What speaks for a turn of Klunker, or against it, read from the position."""

from collections.abc import Iterator, Sequence

from bricabrac.games.klunker.coach.previews import advise, window_pays
from bricabrac.games.klunker.state import (
    BUY,
    KEEP,
    KIND_NAMES,
    PASS,
    SAFES,
    SET_SIZE,
    WINDOW_PRICE,
    WINDOWS,
    State,
)
from bricabrac.games.klunker.story import cashed
from bricabrac.jit import Box, Floats, unpack
from bricabrac.text.phrases import Phrase, phrase, pile


def explain(
    before: Box, after: Box, seat: int, moves: Sequence[int], _mixes: Floats
) -> Iterator[Phrase]:
    s: State = unpack(before)
    move = moves[-1]
    if s.phase == WINDOWS:
        yield from _window(after, seat)
    elif s.phase == SAFES and move == PASS:
        yield from _queueing(after, seat)
    elif move == PASS:
        yield from _ending(before, seat)
    else:
        seller = move - BUY if move >= BUY else seat
        yield from _filling(before, after, seat, seller, move - KEEP if move < PASS else None)
        if move >= BUY:
            yield from _denying(before, seat, [seller], "klunker.why.denies")


def _window(after: Box, seat: int) -> Iterator[Phrase]:
    s: State = unpack(after)
    pays = [window_pays(after, buyer, seat) for buyer in range(s.players)]
    rivals = [other for other in range(s.players) if other != seat]
    if pays[seat]:
        yield phrase("klunker.why.own_set", n=pays[seat])
    keenest = max(rivals, key=pays.__getitem__)
    collectors = [other for other in rivals if (s.safes[other] * s.windows[seat]).any()]
    if pays[keenest]:
        yield phrase("klunker.why.gift", other=keenest, n=pays[keenest])
    elif collectors:
        yield phrase("klunker.why.tempts", seats=collectors)
    else:
        yield phrase("klunker.why.no_gift")
    if s.hand_sizes[seat] <= s.hand_size // 2 and s.deck_size >= s.hand_size * s.players // 2:
        yield phrase("klunker.why.draws", n=int(s.hand_size - s.hand_sizes[seat]))
    kept = s.hands[seat] * (s.hands[seat] + s.safes[seat] > 1)
    if kept.any():
        yield phrase("klunker.why.holds", items=pile(KIND_NAMES, kept))


def _queueing(after: Box, seat: int) -> Iterator[Phrase]:
    s: State = unpack(after)
    advice = advise(after, seat)
    yield phrase("klunker.why.place", place=s.passes)
    affordable = range(s.players) if s.money[seat] >= WINDOW_PRICE else [seat]
    seller = max(affordable, key=advice["windows_pay"].__getitem__)
    if paid := advice["windows_pay"][seller]:
        yield phrase("klunker.why.in_time", other=seller, n=paid)
    elif advice["rate_with_new_kind"] < advice["rate"]:
        yield phrase("klunker.why.tidy", n=advice["rate"])


def _ending(before: Box, seat: int) -> Iterator[Phrase]:
    s: State = unpack(before)
    yield from _denying(before, seat, range(s.players), "klunker.why.cuts_short")
    yield phrase("klunker.why.starts")


def _denying(before: Box, seat: int, sellers: Sequence[int], key: str) -> Iterator[Phrase]:
    s: State = unpack(before)
    chances = [
        (window_pays(before, buyer, seller), buyer)
        for buyer in s.buyers[s.purchases + 1 : s.passes].tolist()
        for seller in sellers
        if seller == buyer or s.money[buyer] >= WINDOW_PRICE
    ]
    paid, buyer = max(chances, default=(0, seat))
    if paid:
        yield phrase(key, other=buyer, n=paid)


def _filling(before: Box, after: Box, seat: int, seller: int, kept: int | None) -> Iterator[Phrase]:
    old: State = unpack(before)
    new: State = unpack(after)
    sets = cashed(old, new, seat, seller)
    if sets:
        key = "klunker.why.completes" if sets.back else "klunker.why.full_price"
        yield phrase(key, items=sets.cards, n=sets.paid)
    elif kept is not None and new.safes[seat, kept] + new.hands[seat, kept] >= SET_SIZE:
        yield phrase("klunker.why.in_hand", items={KIND_NAMES[kept]: SET_SIZE})
    else:
        grown = new.safes[seat] * (new.safes[seat] > old.safes[seat])
        yield phrase("klunker.why.builds", items=pile(KIND_NAMES, grown))
    rate, was = advise(after, seat)["rate"], advise(before, seat)["rate"]
    if rate != was:
        yield phrase("klunker.why.rate", n=rate, was=was)
