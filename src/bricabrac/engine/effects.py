"""What happens in a turn's simulations, and the form in which a game tells the coach of it."""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from bricabrac.jit import Floats, Ints, Records
from bricabrac.text.phrases import Phrase, phrase

COUNTERS = 160
OFTEN_SHARED = 0.25  # the difference in shared wins that makes a finish close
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
    """In the order in which they are told. A means or a result is told only beside a gain."""

    MEANS = 0
    GAIN = 1
    RESULT = 2


class Effect(NamedTuple):
    """One way in which turns may differ: an amount, or if its values are booleans, an event.

    Its texts are its key with `.more` and `.less`, and an event's with `.always` and `.never` too.
    """

    said: Phrase
    theme: str  # a result has none
    values: Floats  # by turn and simulation, and unless it is of this round alone, by horizon
    worth: float  # of one more, to the seat and in points of score. Less than 0 if it is bad
    per: Floats | None = None  # if it is a ratio, what `values` are divided by
    details: Sequence["Effect"] = ()  # the soonest that accounts for most of it is told instead
    role: Role = Role.GAIN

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


def close_finish(trials: Trials, seat: int, players: int, over: Floats) -> Iterator[Effect]:
    """Why a point or two matter so much: they make a shared win of a loss, or a whole one of that.

    `over` is whether the game has ended, by horizon.
    """
    scores = trials.scores[..., :players]
    on_top = scores == scores.max(-1, keepdims=True)
    won = np.logical_and(over, on_top[..., seat])
    shared, alone = won & (on_top.sum(-1) > 1), won & (on_top.sum(-1) == 1)
    shares, wholes = (np.subtract(*each[..., -1].mean(1)) for each in (shared, alone))
    if abs(shares) >= OFTEN_SHARED:
        name, values = ("alone", alone) if -wholes / shares > 0.5 else ("shared", shared)
        yield Effect(phrase(f"why.effect.{name}"), "", values, 1, role=Role.RESULT)
