"""A *bundle* is the cards of a hand, window or safe as one number, with a byte for each kind.

Adding two bundles adds their cards, and a few operations answer a question for all kinds at once.
"""

from bricabrac.games.klunker.state import KINDS, RATES, SET_SIZE, State
from bricabrac.jit import Ints, compiled

ONE_OF_EACH = sum(1 << 8 * kind for kind in range(KINDS))


@compiled
def bundle(cards: Ints) -> int:
    packed = 0
    for kind in range(KINDS):
        packed += cards[kind] << 8 * kind
    return packed


@compiled
def one_card(kind: int) -> int:
    return 1 << 8 * kind


@compiled
def count_of(cards: int, kind: int) -> int:
    return cards >> 8 * kind & 255


@compiled
def size(cards: int) -> int:
    return cards * ONE_OF_EACH >> 8 * (KINDS - 1) & 255


@compiled
def at_least(cards: int, count: int) -> int:
    """A bundle with one card of each kind of which `cards` has `count` or more."""
    return cards + (128 - count) * ONE_OF_EACH >> 7 & ONE_OF_EACH


@compiled
def exactly(cards: int, count: int) -> int:
    return at_least(cards, count) - at_least(cards, count + 1)


@compiled
def kinds_in(cards: int) -> int:
    return size(at_least(cards, 1))


@compiled
def like(cards: int, others: int) -> int:
    """The part of `cards` whose kinds also occur in `others`."""
    return cards & 255 * at_least(others, 1)


@compiled
def uncashed(safe: int) -> int:
    """What is left of a safe once its sets are cashed."""
    return safe & (SET_SIZE - 1) * ONE_OF_EACH


@compiled
def takings(s: State, safe: int, precious: int) -> int:
    """What a safe's sets pay. `precious` has a card of each kind that always pays in full."""
    sets = (safe - uncashed(safe)) // SET_SIZE
    in_full, rate = size(sets & 255 * precious), max(0, min(kinds_in(safe), RATES) - 1)
    return int(in_full * s.payouts[0] + (size(sets) - in_full) * s.payouts[rate])
