"""The shops as the inputs list them: by their place, clockwise from the viewer's."""

from bricabrac.bots.expert.inputs import Inputs
from bricabrac.games.klunker.expert.bundles import bundle, kinds_in, takings
from bricabrac.games.klunker.expert.features import Position, Secrets
from bricabrac.games.klunker.state import State
from bricabrac.jit import compiled

KlunkerInputs = Inputs[Position, Secrets]
# Where the bundles are in `inputs.notes`. Row 0 has the safes, row 1 the windows, and row 2 the
# precious kinds, the viewer's hand and the unseen cards.
SAFES, WINDOWS = range(2)
PRECIOUS, HAND, UNSEEN = (2, 0), (2, 1), (2, 2)


@compiled
def within(value: int, most: int) -> int:
    return max(-most, min(most, value))


@compiled
def seats_from(s: State, first: int, seat: int) -> int:
    return seat - first if seat >= first else seat - first + s.players


@compiled
def sort_shops(s: State, seat: int, inputs: KlunkerInputs) -> None:
    notes = inputs.notes
    for owner in range(s.players):
        place = seats_from(s, seat, owner)
        inputs.seats[place] = owner
        notes[SAFES, place], notes[WINDOWS, place] = (
            bundle(s.safes[owner]),
            bundle(s.windows[owner]),
        )
    notes[PRECIOUS], notes[HAND] = bundle(s.full_price), bundle(s.hands[seat])
    notes[UNSEEN] = bundle(s.cards) - bundle(s.paid_out) - notes[HAND]
    for place in range(s.players):
        notes[UNSEEN] -= notes[SAFES, place] + notes[WINDOWS, place]


@compiled
def safe_at(inputs: KlunkerInputs, place: int) -> int:
    return int(inputs.notes[SAFES, place])


@compiled
def window_at(inputs: KlunkerInputs, place: int) -> int:
    return int(inputs.notes[WINDOWS, place])


@compiled
def purchase(s: State, inputs: KlunkerInputs, safe: int, window: int) -> tuple[int, int]:
    """What a window would pay in a safe, and how many kinds it would add."""
    filled = safe + window
    return takings(s, filled, inputs.notes[PRECIOUS]), kinds_in(filled) - kinds_in(safe)
