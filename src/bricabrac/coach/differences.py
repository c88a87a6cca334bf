"""Where the simulations of two turns clearly differ. Each difference is told as one clause.

An effect is an *amount*, such as the money from sets, or an *event*, such as cashing a set of
rings. A *whole thing* is one of the events that an amount comes from.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations
from typing import cast

from bricabrac.bots.analysis import standard_error
from bricabrac.coach.search import by_block
from bricabrac.engine.effects import Effect, Role, in_percent
from bricabrac.jit import Floats
from bricabrac.text.phrases import Phrase, phrase

CONFIDENCE = 3  # a difference is clear once it is this many standard errors
LEAST_ODDS, LEAST_AMOUNT = 0.1, 0.2  # the least clear difference in an event, and in an amount
SLACK = 0.45  # whole things may stand for an amount if they are off by at most this share of it
LEAST_CASES = 0.4  # a ratio is ignored if its denominator averages less than this


@dataclass(frozen=True, eq=False)
class Difference:
    """An effect's mean with the better turn (`now`) and with the worse (`was`)."""

    effect: Effect
    horizon: int
    now: float
    was: float
    error: float  # of the difference
    mainly: "Difference | None" = None  # the detail that an amount is mostly about

    @property
    def is_clear(self) -> bool:
        least = LEAST_ODDS if self.effect.is_event else LEAST_AMOUNT
        is_shown = self._shown(self.now) != self._shown(self.was)
        return is_shown and abs(self.now - self.was) >= max(least, CONFIDENCE * self.error)

    @property
    def amount(self) -> float:
        """The difference in money or points, by the figures as they are shown. Above 0 is good."""
        change = self._shown(self.now) - self._shown(self.was)
        return change / (100 if self.effect.is_event else 1) * self.effect.worth

    @property
    def size(self) -> float:
        """The difference in money or points, with an event counted in full however unlikely."""
        return abs(self.effect.worth if self.effect.is_event else self.amount)

    @property
    def weight(self) -> float:
        """The difference in money or points. A rival's gain is scaled by that rival's threat."""
        return (self.now - self.was) * self.effect.worth * self.effect.threat

    @property
    def said(self) -> Phrase:
        effect, now, was = self.effect, self._shown(self.now), self._shown(self.was)
        way = "more" if now > was else "less"

        def worded(form: str) -> Phrase:
            key = f"{effect.said['say']}.{form}"
            return cast(Phrase, {**effect.said, "now": now, "was": was, "say": key})

        if self.mainly:
            thing = self.mainly.effect.said
            name = {**thing, "say": f"{thing['say']}.name"}
            return phrase("why.mainly", amount=worded(way), thing=name)
        if effect.is_event and {now, was} == {0, 100}:
            return worded("always" if now else "never")
        if effect.is_event and now == 100 and effect.role == Role.GAIN:
            return phrase("why.otherwise", sure=worded("always"), was=was)
        return worded(way)

    def _shown(self, mean: float) -> float:
        if self.effect.is_event:
            return in_percent(mean)
        rounded = round(mean, 0 if abs(self.now - self.was) >= 3 else 1)
        return int(rounded) if rounded.is_integer() else rounded


Differences = list[Difference]


def at_horizon(values: Floats, horizon: int) -> Floats:
    """An effect's values at one horizon, by turn and simulation.

    Values that concern only this round are the same at every horizon.
    """
    return values[..., horizon] if values.ndim > 2 else values


def difference_in(effect: Effect, horizon: int) -> Difference:
    blocks = by_block(at_horizon(effect.values, horizon))
    now, was = at_horizon(effect.values, horizon).mean(1).tolist()
    if effect.per is not None:
        below = by_block(at_horizon(effect.per, horizon))
        usual = below.mean(1, keepdims=True)
        if usual.min() < LEAST_CASES:
            return Difference(effect, horizon, 0.0, 0.0, 0.0)
        ratios = blocks.mean(1, keepdims=True) / usual
        blocks = ratios + (blocks - ratios * below) / usual
        now, was = ratios[:, 0].tolist()
    return Difference(effect, horizon, now, was, standard_error(blocks[0] - blocks[1]))


def weight_of(differences: Iterable[Difference]) -> float:
    return sum(each.weight for each in differences)


def clear_ones(effects: Iterable[Effect], horizon: int) -> Differences:
    """The clear differences in these effects, the weightiest first, whichever turn they favour."""
    found = (difference_in(effect, horizon) for effect in effects)
    return sorted((each for each in found if each.is_clear), key=lambda each: -abs(each.weight))


def backing(effects: Iterable[Effect], horizon: int, least: float) -> Differences:
    """The clear differences that favour the better turn by `least` or more, weightiest first."""
    return [each for each in clear_ones(effects, horizon) if each.weight >= least]


def as_whole_things(amount: Difference) -> Differences:
    """The one or two details that make up an amount, or else the amount itself."""
    details = clear_ones(amount.effect.details, amount.horizon)
    for some in (details[:1], *map(list, combinations(details[:3], 2))):
        if abs(weight_of(some) - amount.weight) <= SLACK * abs(amount.weight):
            return some
    return [amount]
