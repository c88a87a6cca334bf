"""What happens in a turn's simulations, and the form in which a game tells the coach of it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bricabrac.jit import Floats, Ints, Records
from bricabrac.text.phrases import Phrase

COUNTERS = 160
HORIZONS = THIS_ROUND, NEXT_ROUND = 0, 1


class Trials(NamedTuple):
    """Each array starts with an axis for the simulations. A game gets one for the turns before it.

    A horizon is the end of a round, or the end of the game if that comes first.
    """

    chances: Floats  # of winning, by seat
    points: Floats  # the share of all final points that the seat can expect
    ends: Records  # the state, by horizon
    scores: Ints  # by horizon and seat
    counts: Ints  # by horizon and counter, from the turn on


class Effect(NamedTuple):
    """One way in which turns may differ: an amount, or if its values are booleans, an event.

    Its texts are its key with `.more` and `.less`, and an event's with `.always` and `.never` too.
    """

    said: Phrase
    theme: str
    values: Floats  # by turn and simulation, and unless it is of this round alone, by horizon
    worth: float  # of one more, to the seat and in points of score. Less than 0 if it is bad
    per: Floats | None = None  # if it is a ratio, what `values` are divided by
    details: Sequence["Effect"] = ()  # the first that accounts for most of it is told instead
    is_means: bool = False  # to another effect: it is told before the weightiest, and never alone

    @property
    def is_event(self) -> bool:
        return self.values.dtype == bool


def with_details(effects: Iterable[Effect]) -> Iterator[Effect]:
    for effect in effects:
        yield effect
        yield from with_details(effect.details)


def threats(trials: Trials, seat: int, players: int) -> dict[int, float]:
    """What a point of each rival's costs the seat: most, if that rival is the likeliest to win."""
    rivals = [other for other in range(players) if other != seat]
    chances = trials.chances[..., rivals].mean((0, 1)) + 0.05
    return dict(zip(rivals, (chances / chances.sum()).tolist(), strict=True))
