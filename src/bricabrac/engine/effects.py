"""What happens in a turn's simulations, and the `Effect`s in which a game describes that."""

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from bricabrac.jit import Floats, Ints, Records
from bricabrac.text.phrases import Phrase

COUNTERS = 160
OFTENER = 0.1  # an event counts as likelier with one turn if its odds are higher by this much
HORIZONS = THIS_ROUND, NEXT_ROUND = 0, 1


class Trials(NamedTuple):
    """The simulations of a turn. Each array's first axis is the simulation.

    Where two turns are compared, an axis for the turn comes before that. A horizon is the end of
    this round or of the next, or the end of the game if that comes first.
    """

    chances: Floats  # of winning, by seat
    points: Floats  # the share of all final points that the seat can expect
    ends: Records  # the state, by horizon
    scores: Ints  # by horizon and seat
    counts: Ints  # by horizon and counter, counted from the start of the turn


class Role(IntEnum):
    """The part that an effect plays in a reason. Only gains are weighed against each other."""

    GAIN = 0  # money or points, the seat's or a rival's
    PROSPECT = 1  # what this round leaves for later ones
    DELAY = 2  # a gain that the better turn only puts off
    RESULT = 3  # when and how the game ends. Its worth is in win chance
    LINK = 4  # a step from the turn to a gain. Its worth ranks it among that gain's links
    LATE_GAIN = 5  # a gain that comes after the last horizon, so its amount is an estimate


class Effect(NamedTuple):
    """One way in which two turns may differ. It is an event if its values are booleans.

    Any other effect is an amount. A gain needs the texts `<key>.more` and `<key>.less`, where the
    key is that of `said`. An event also needs `.always` and `.never`, and a detail needs `.name`.
    An effect that is not a gain is told only if it favours the better turn.
    """

    said: Phrase
    theme: str
    values: Floats  # by turn, simulation and horizon. An effect of this round alone has no horizon
    worth: float  # what one more is worth to the seat, below 0 if bad. Exact only for a gain
    role: Role = Role.GAIN
    threat: float = 1  # how much a rival's gain counts against the seat
    details: Sequence["Effect"] = ()  # the sets or orders that the amount comes from
    links: Callable[[], Iterable["Effect"]] = tuple  # the steps that lead to the gain, in order
    further: "Effect | None" = None  # this gain, valued by what it brings after the last horizon
    move: str | None = None  # the seat's own move that the text names, if any
    per: Floats | None = None  # if the effect is a ratio, the divisors of `values`

    @property
    def is_event(self) -> bool:
        return self.values.dtype == bool


def link(said: Phrase, theme: str, values: Floats, worth: float) -> Effect:
    return Effect(said, theme, values, worth, Role.LINK)


def certain(trials: Trials, facts: Iterable[float]) -> Floats:
    """An effect's values for a fact that each turn fixes, so that all its simulations agree."""
    return np.broadcast_to(np.array(list(facts))[:, np.newaxis], trials.points.shape)


def change_in(values: Floats) -> float:
    """How much higher the mean of `values` is with the better turn than with the worse."""
    return float(values[0].mean() - values[1].mean())


def in_percent(odds: float) -> int:
    """Odds as a whole percentage. It is 0 only for "never", and 100 only for "always"."""
    return round(100 * odds) if odds in (0, 1) else min(max(round(100 * odds), 1), 99)
