"""What a seat can expect of the table."""

from bricabrac.games.klunker.rules import cards_needed, payout
from bricabrac.games.klunker.state import BUYING, KINDS, SET_SIZE, WINDOW_PRICE, State
from bricabrac.jit import compiled


@compiled
def time_left(s: State) -> float:
    """How much of the game is left: from 0 in the last round to 1 when two or more will follow."""
    needed = cards_needed(s) if s.phase == BUYING else max(cards_needed(s), 3 * s.players)
    spare = s.deck_size - needed
    return 0.0 if spare < 0 else min(1.0, 0.6 + 0.1 * spare / s.players)


@compiled
def unseen(s: State, seat: int, kind: int) -> int:
    """How many cards of a kind are in the deck, the rivals' hands and the starting money."""
    count = s.cards[kind] - s.paid_out[kind] - s.hands[seat, kind]
    for other in range(s.players):
        count -= s.windows[other, kind] + s.safes[other, kind]
    return int(count)


@compiled
def is_hopeless(s: State, seat: int, kind: int) -> bool:
    """Whether so few cards of a kind are unseen that the seat is unlikely to complete a set."""
    lacking = SET_SIZE - s.safes[seat, kind] - s.hands[seat, kind]
    return bool(unseen(s, seat, kind) < 2 * lacking)


@compiled
def pay_from(s: State, buyer: int, seller: int) -> int:
    """The money that a window would bring at once, less its price."""
    kinds = most = 0
    for kind in range(KINDS):
        copies = s.safes[buyer, kind] + s.windows[seller, kind]
        kinds, most = kinds + (copies > 0), max(most, copies)
    paid = 0
    for kind in range(KINDS if most >= SET_SIZE else 0):
        sets = (s.safes[buyer, kind] + s.windows[seller, kind]) // SET_SIZE
        paid += sets * payout(s, kind, kinds)
    return max(0, paid - WINDOW_PRICE * (buyer != seller))
