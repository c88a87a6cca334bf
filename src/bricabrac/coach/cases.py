"""The case for the better of two turns: what it gains, how, and what it gives up."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bricabrac.coach.differences import (
    Difference,
    Differences,
    as_whole_things,
    backing,
    clear_ones,
    difference_in,
    weight_of,
)
from bricabrac.coach.weighing import MINOR, SECOND, weigh
from bricabrac.engine.effects import NEXT_ROUND, THIS_ROUND, Effect, Role

MAINLY = 0.45  # a detail is named with its amount if it makes up this share of the amount
LEAST_LINK, MOST_LINKS, MOST_PROSPECTS = 0.15, 2, 2
# Both are in win chance. An effect on how the game ends is told if it weighs LEAST_RESULT or more.
# In a reason that has claims, it must weigh DECISIVE or more.
LEAST_RESULT, DECISIVE = 0.1, 0.15

ByRole = Mapping[Role, Sequence[Effect]]


class Case(NamedTuple):
    """The parts of a reason, in the order in which they are told.

    `claims` are what the better turn gains, and `concessions` what it gives up. They share one
    sentence. Each difference in `before` and `after` is a sentence of its own.
    """

    before: Differences
    claims: Differences
    concessions: Differences
    after: Differences

    @property
    def told(self) -> Differences:
        return [each for part in self for each in part]


def _with_main_detail(amount: Difference) -> Difference:
    """Add to an amount the detail that it is mainly about, if it has several details."""
    details = amount.effect.details
    main = backing(details, amount.horizon, MAINLY * amount.weight)
    return replace(amount, mainly=main[0]) if main and len(details) > 1 else amount


def _as_one_thing(amount: Difference) -> Difference:
    first, *others = as_whole_things(amount)
    return amount if others else first


def _links_to(claim: Difference) -> Differences:
    """The weightiest links that lead to a claim, in the order in which they happen.

    No two of them have the same text key.
    """
    links = [*(claim.mainly.effect.links() if claim.mainly else ()), *claim.effect.links()]
    lightest_first = backing(links, claim.horizon, LEAST_LINK)[::-1]
    sorts = {each.effect.said["say"]: each for each in lightest_first}
    chosen = sorted(sorts.values(), key=lambda each: -each.weight)[:MOST_LINKS]
    return [_as_one_thing(each) for link in links for each in chosen if each.effect is link]


def _put_off(effects: ByRole, trifle: float) -> Differences:
    """At most one gain that the better turn only puts off. An event is preferred to an amount."""
    delays = backing(effects[Role.DELAY], NEXT_ROUND, trifle)
    return sorted(delays, key=lambda each: not each.effect.is_event)[:1]


def _case_in_gains(effects: ByRole, trifle: float) -> Case | None:
    if not (sides := weigh(effects[Role.GAIN], effects[Role.LATE_GAIN], trifle)):
        return None
    (main, *others), concessions = sides
    claims = [_with_main_detail(main), *others]
    links = next(filter(None, map(_links_to, claims)), [])
    themes = {claim.effect.theme for claim in claims}
    least = max(trifle, (SECOND if main.horizon == THIS_ROUND else MINOR) * main.weight)
    prospects = [each for each in effects[Role.PROSPECT] if not links and each.theme not in themes]
    left = backing(prospects, NEXT_ROUND, least)[:1]
    if main.horizon == THIS_ROUND:
        return Case(links, claims, concessions, left)
    put_off = _put_off(effects, trifle)
    if weight_of(claims) < MINOR * weight_of(put_off):
        return None  # it would read as giving up much for little
    # A lower score at first needs no sentence of its own if the concessions already show it.
    is_shown = -weight_of(concessions) >= MAINLY * weight_of(put_off)
    delays = [each for each in put_off if each.effect.is_event or not is_shown]
    return Case(links or left, claims, concessions, delays)


def _case_in_prospects(effects: ByRole, trifle: float) -> Case | None:
    """Make the case from what pays only in later rounds, or return None.

    The later pay must exceed what the better turn loses by the end of the next round. The turn must
    also lose nothing for sure in this round, unless it only puts a gain off.
    """
    left = backing(effects[Role.PROSPECT], NEXT_ROUND, trifle)[:MOST_PROSPECTS]
    put_off, gains = _put_off(effects, trifle), effects[Role.GAIN]
    sure = weight_of(each for each in clear_ones(gains, THIS_ROUND) if not each.error)
    later = weight_of(difference_in(gain, NEXT_ROUND) for gain in gains)
    is_made_up = put_off or sure > -trifle
    return Case(left, [], [], put_off) if is_made_up and weight_of(left) > max(0, -later) else None


def case_for(all_effects: Sequence[Effect], trifle: float) -> Case | None:
    """The case for the better turn, or None if nothing nameable outweighs what it gives up."""
    effects = {role: [each for each in all_effects if each.role == role] for role in Role}
    result = backing(effects[Role.RESULT], NEXT_ROUND, LEAST_RESULT)[:1]
    case = _case_in_gains(effects, trifle) or _case_in_prospects(effects, trifle)
    if not case:
        return Case([], [], [], result) if result else None
    if result and (not case.claims or result[0].weight >= DECISIVE):
        return case._replace(after=[*case.after, *result])
    return case
