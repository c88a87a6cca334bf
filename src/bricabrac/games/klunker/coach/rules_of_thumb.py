"""Tests of whether a turn of Klunker breaks each rule of thumb.

A test is named after its theme. The rule's text is `klunker.theme.<theme>.rule` in `locales`.
"""

from collections import Counter
from collections.abc import Mapping

from bricabrac.engine.turn import Breaks
from bricabrac.engine.turn import Turn as AnyTurn
from bricabrac.engine.view import sight_of
from bricabrac.games.klunker.rules import payout
from bricabrac.games.klunker.state import KIND_NAMES, SET_SIZE, WINDOW_PRICE
from bricabrac.games.klunker.view import KlunkerView
from bricabrac.text.phrases import Pile

Turn = AnyTurn[KlunkerView]


def _pays(view: KlunkerView, seat: int, cards: Pile | None) -> int:
    """What these cards would bring in a seat's safe."""
    safe, s = Counter(view.safes[seat]) + Counter(cards), sight_of(view).known[0]
    sets = [(KIND_NAMES.index(kind), n // SET_SIZE) for kind, n in safe.items() if n >= SET_SIZE]
    return sum(count * payout(s, kind, len(safe)) for kind, count in sets)


def _nets(view: KlunkerView, buyer: int, seller: int) -> int:
    return _pays(view, buyer, view.windows[seller]) - WINDOW_PRICE * (buyer != seller)


def _sellers(view: KlunkerView, buyer: int) -> list[int]:
    """The seats whose windows the buyer can afford, and which would complete a set in its safe."""
    seats = range(len(view.players)) if view.scores[buyer] else [buyer]
    return [seller for seller in seats if _pays(view, buyer, view.windows[seller])]


def _most(view: KlunkerView, buyer: int) -> int:
    return max((_nets(view, buyer, seller) for seller in _sellers(view, buyer)), default=0)


def _netted(turn: Turn) -> int:
    return sum(_nets(turn.before, turn.seat, int(seller)) for seller in turn.objects_of("buy"))


def _closes(turn: Turn) -> bool:
    return turn.before.phase == "safes" and "pass" in turn.moves


def sets(turn: Turn) -> bool:
    view = turn.before
    held = Counter(view.safes[turn.seat]) + Counter(view.hand)
    if _closes(turn):
        return _pays(view, turn.seat, view.hand) > 0
    return any(held[kind] >= SET_SIZE - 1 for kind in turn.objects_of("show"))


def tidy(turn: Turn) -> bool:
    safe, hand = turn.before.safes[turn.seat], Counter(turn.before.hand)
    return any(safe and kind not in safe and hand[kind] == 1 for kind in turn.objects_of("keep"))


def denying(turn: Turn) -> bool:
    if not turn.objects_of("buy"):
        return False
    buyers = turn.before.buyers
    later = [_most(turn.after, rival) for rival in buyers[buyers.index(turn.seat) + 1 :]]
    return max(later, default=0) >= _netted(turn) + 2


def trade(turn: Turn) -> bool:
    return any(int(s) not in _sellers(turn.before, turn.seat) for s in turn.objects_of("buy"))


def queue(turn: Turn) -> bool:
    view, hand = turn.before, Counter(turn.before.hand)
    if not _closes(turn) or _sellers(view, turn.seat):
        return False
    return hand.total() > 2 or any(kind in view.safes[turn.seat] for kind in hand)


def cards(turn: Turn) -> bool:
    if turn.before.phase != "windows":
        return False
    held = Counter(turn.before.safes[turn.seat]) + Counter(turn.before.hand)
    return any(held[kind] == 1 for kind in turn.after.hand or {})


def ending(turn: Turn) -> bool:
    view = turn.before
    return view.phase == "buying" and view.deck_is_short and _netted(turn) < _most(view, turn.seat)


THEMES: Mapping[str, Breaks] = {
    rule.__name__: rule for rule in (sets, tidy, denying, trade, queue, cards, ending)
}
