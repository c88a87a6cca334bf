"""What happens in a turn's simulations, and the form in which a game tells the coach of it."""

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from bricabrac.jit import Floats, Ints, Records
from bricabrac.text.phrases import Phrase

COUNTERS = 160
OFTENER = 0.1  # in odds, for something to count as likelier with one turn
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


class Role(IntEnum):
    """Only gains are weighed against each other."""

    GAIN = 0  # money or points, the seat's or a rival's
    PROSPECT = 1  # what this round leaves for later ones
    DELAY = 2  # a gain that the better turn only puts off
    RESULT = 3  # when and how the game ends. Its worth is in chance of winning
    LINK = 4  # a step from the turn to a gain. Its worth ranks it among that gain's links
    LATE_GAIN = 5  # a gain that comes after the last horizon, so its amount is an estimate


class Effect(NamedTuple):
    """One way in which turns may differ: an amount, or if its values are booleans, an event.

    A gain's texts are its key with `.more` and `.less`. An event has `.always` and `.never` too,
    and a detail `.name`. Other effects are told only in the better turn's favour.
    """

    said: Phrase
    theme: str
    values: Floats  # by turn and simulation, and unless it is of this round alone, by horizon
    worth: float  # of one more, and below 0 if that is bad. Exact for a gain, and otherwise rough
    role: Role = Role.GAIN
    threat: float = 1  # how much a rival's gain counts against the seat
    details: Sequence["Effect"] = ()  # the sets or orders that the amount comes from
    links: Callable[[], Iterable["Effect"]] = tuple  # in the order in which they happen
    further: "Effect | None" = None  # the same gain, by what it brings after the last horizon
    move: str | None = None  # of the seat's, that the text names
    per: Floats | None = None  # if it is a ratio, what `values` are divided by

    @property
    def is_event(self) -> bool:
        return self.values.dtype == bool


def link(said: Phrase, theme: str, values: Floats, worth: float) -> Effect:
    return Effect(said, theme, values, worth, Role.LINK)


def certain(trials: Trials, facts: Iterable[float]) -> Floats:
    """As an effect's values: a fact of each turn, which is the same in all its simulations."""
    return np.broadcast_to(np.array(list(facts))[:, np.newaxis], trials.points.shape)


def change_in(values: Floats) -> float:
    """How much higher their mean is with the better turn."""
    return float(values[0].mean() - values[1].mean())


def in_percent(odds: float) -> int:
    """0 and 100 are kept for what happens in no simulation, and in all."""
    return round(100 * odds) if odds in (0, 1) else min(max(round(100 * odds), 1), 99)
