"""Why one turn is better than another: what differs most between their simulations."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

import numpy as np

from bricabrac.bots.analysis import standard_error
from bricabrac.coach.search import CoachSearch, by_block
from bricabrac.engine.effects import HORIZONS, NEXT_ROUND, THIS_ROUND, Effect, Role, Trials
from bricabrac.jit import Floats
from bricabrac.text.phrases import Phrase, phrase

CONFIDENCE = 3.5  # standard errors. Dozens of effects are looked at, so chance gets many tries
# Less is not worth a clause: in an event's odds, and in an amount and as a share of it.
LEAST_ODDS, LEAST_AMOUNT, LEAST_SHARE = 0.1, 0.3, 0.1
LEAST_CASES = 0.4  # for each simulation, below the line of a ratio
MOST_OF_IT = 0.6  # of an effect, that a detail or this round must account for to be told instead
SECOND = 0.3  # of the first clause's weight, that another needs
OUTWEIGHED = 0.4  # of the other side. With less for it, a sentence would argue against its turn
LEAST_ASIDE = 0.25  # the weight that a means or a result needs
WHEN = {THIS_ROUND: "why.this_round", NEXT_ROUND: "why.two_rounds"}


class Figures(NamedTuple):
    """An effect's mean with each of two turns."""

    now: float
    was: float
    error: float  # of the difference
    cases: float = 1  # of a ratio: how often it applies

    @property
    def change(self) -> float:
        return self.now - self.was


class Difference(NamedTuple):
    said: Phrase
    theme: str
    role: Role
    horizon: int
    weight: float  # in points of score, and above 0 if it favours the first turn


class Reason(NamedTuple):
    said: Phrase
    theme: str | None  # of what it is mainly about


def figures_of(effect: Effect, horizon: int) -> Figures:
    def at_horizon(values: Floats) -> Floats:
        return by_block(values[..., horizon] if values.ndim > 2 else values)

    blocks, cases = at_horizon(effect.values), 1.0
    if effect.per is not None:
        below = at_horizon(effect.per)
        usual = below.mean(1, keepdims=True)
        if (cases := float(usual.min())) < LEAST_CASES:
            return Figures(0, 0, 0, 0)
        ratios = blocks.mean(1, keepdims=True) / usual
        blocks = ratios + (blocks - ratios * below) / usual
    now, was = blocks.mean(1).tolist()
    return Figures(now, was, standard_error(blocks[0] - blocks[1]), cases)


def _is_clear(effect: Effect, figures: Figures) -> bool:
    least = max(LEAST_AMOUNT, LEAST_SHARE * max(abs(figures.now), abs(figures.was)))
    least = LEAST_ODDS if effect.is_event else least
    return abs(figures.change) >= max(least, CONFIDENCE * figures.error)


def _horizon_of(effect: Effect, figures: Sequence[Figures]) -> int | None:
    """This round, if that is most of the story. None too for what only comes sooner."""
    now, later = figures[THIS_ROUND], figures[-1]
    lasting = (later.change * np.sign(now.change) + later.error) >= MOST_OF_IT * abs(now.change)
    at_once = lasting and _is_clear(effect, now)
    if at_once and abs(now.change) >= MOST_OF_IT * abs(later.change):
        return THIS_ROUND
    if len(figures) > 1 and _is_clear(effect, later):
        return NEXT_ROUND
    return THIS_ROUND if at_once else None


def _shown(effect: Effect, mean: float) -> float:
    if effect.is_event:
        return round(100 * mean)
    rounded = round(mean, 1 if abs(mean) < 10 else 0)
    return int(rounded) if rounded.is_integer() else rounded


def _difference(effect: Effect, horizons: Sequence[int]) -> Difference | None:
    figures = [figures_of(effect, horizon) for horizon in horizons[: effect.values.ndim - 1]]
    if not effect.worth or (horizon := _horizon_of(effect, figures)) is None:
        return None
    now, was, _, cases = figures[horizon]
    weight = (now - was) * cases * effect.worth
    details = filter(None, (_difference(detail, horizons) for detail in effect.details))
    for detail in sorted(details, key=lambda each: each.horizon):
        if detail.weight / weight >= MOST_OF_IT:
            return detail._replace(weight=weight)
    said = _clause(effect, horizon, now, was)
    return Difference(said, effect.theme, effect.role, horizon, weight)


def _clause(effect: Effect, horizon: int, now: float, was: float) -> Phrase:
    key, way = effect.said["say"], "more" if now > was else "less"
    if effect.is_event and {now, was} == {0, 1}:
        way = "always" if now else "never"
    facts = {"now": _shown(effect, now), "was": _shown(effect, was), "when": phrase(WHEN[horizon])}
    return cast(Phrase, {**effect.said, **facts, "say": f"{key}.{way}"})


def _weightiest(differences: Sequence[Difference], least: float) -> Iterator[Difference]:
    """One for each theme, as a second would mostly say the same again."""
    themes = set()
    for difference in sorted(differences, key=lambda each: -abs(each.weight)):
        if abs(difference.weight) >= least and difference.theme not in themes:
            themes.add(difference.theme)
            yield difference


def _most(differences: Sequence[Difference]) -> float:
    return max((abs(each.weight) for each in differences), default=0)


def _sides(
    effects: Sequence[Effect], better: bool, horizons: Sequence[int] = HORIZONS
) -> tuple[list[Difference], list[Difference]]:
    """The differences that back the verdict, and those against it."""
    found = list(filter(None, (_difference(effect, horizons) for effect in effects)))
    backing = [each for each in found if (each.weight > 0) == better]
    return backing, [each for each in found if each not in backing]


def compare(search: CoachSearch, pair: Trials, better: bool = True, close: bool = False) -> Reason:
    """One sentence on the first of two turns: why it is better or worse, and the other side."""
    effects = list(search.coach.effects(search.sight.known, search.seat, pair))
    gains = [effect for effect in effects if effect.role == Role.GAIN]
    lasting, against = _sides(gains, better)
    sooner, delayed = _sides(gains, better, HORIZONS[:1])
    backing = lasting or ([] if close else sooner)
    if sum(abs(each.weight) for each in backing) <= OUTWEIGHED * _most(against):
        return Reason(phrase("why.close" if close else "why.later"), None)
    least = SECOND * _most(backing)
    main, *others = _weightiest(backing, least)
    others += [each for each in _weightiest(sooner, least) if each.theme != main.theme]
    asides, _ = _sides([effect for effect in effects if effect.role != Role.GAIN], better)
    told = [main, *_weightiest(asides, LEAST_ASIDE), *others][:2]
    first, *second = sorted(told, key=lambda each: (each.role, each.horizon))
    but = next(_weightiest(against + delayed, least), None)
    parts = {"first": first, "second": next(iter(second), None), "but": but}
    clauses = {name: part.said for name, part in parts.items() if part}
    about = first if first.role == Role.MEANS else main
    return Reason(phrase(f"why.{'_'.join(clauses)}", **clauses), about.theme)
