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

MAINLY = 0.45  # of an amount, for a detail to be named with it
LEAST_LINK, MOST_LINKS, MOST_PROSPECTS = 0.15, 2, 2
LEAST_RESULT, DECISIVE = 0.1, 0.15  # in chance: for a result to be told alone, and beside claims

ByRole = Mapping[Role, Sequence[Effect]]


class Case(NamedTuple):
    """In the order in which it is told. The claims and concessions are gains, in one sentence."""

    before: Differences
    claims: Differences
    concessions: Differences
    after: Differences

    @property
    def told(self) -> Differences:
        return [each for part in self for each in part]


def _with_main_detail(amount: Difference) -> Difference:
    """Where there are several that it could be about."""
    details = amount.effect.details
    main = backing(details, amount.horizon, MAINLY * amount.weight)
    return replace(amount, mainly=main[0]) if main and len(details) > 1 else amount


def _as_one_thing(amount: Difference) -> Difference:
    first, *others = as_whole_things(amount)
    return amount if others else first


def _links_to(claim: Difference) -> Differences:
    """The weightiest, no two of a sort, in the order in which they happen."""
    links = [*(claim.mainly.effect.links() if claim.mainly else ()), *claim.effect.links()]
    lightest_first = backing(links, claim.horizon, LEAST_LINK)[::-1]
    sorts = {each.effect.said["say"]: each for each in lightest_first}
    chosen = sorted(sorts.values(), key=lambda each: -each.weight)[:MOST_LINKS]
    return [_as_one_thing(each) for link in links for each in chosen if each.effect is link]


def _put_off(effects: ByRole, trifle: float) -> Differences:
    """One at most, and a whole thing if there is one."""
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
    """What pays only in later rounds is a cause, unless more than that is lost before."""
    left = backing(effects[Role.PROSPECT], NEXT_ROUND, trifle)[:MOST_PROSPECTS]
    put_off, gains = _put_off(effects, trifle), effects[Role.GAIN]
    sure = weight_of(each for each in clear_ones(gains, THIS_ROUND) if not each.error)
    later = weight_of(difference_in(gain, NEXT_ROUND) for gain in gains)
    is_made_up = put_off or sure > -trifle
    return Case(left, [], [], put_off) if is_made_up and weight_of(left) > max(0, -later) else None


def case_for(all_effects: Sequence[Effect], trifle: float) -> Case | None:
    """None if nothing that can be named outweighs what the better turn gives up."""
    effects = {role: [each for each in all_effects if each.role == role] for role in Role}
    result = backing(effects[Role.RESULT], NEXT_ROUND, LEAST_RESULT)[:1]
    case = _case_in_gains(effects, trifle) or _case_in_prospects(effects, trifle)
    if not case:
        return Case([], [], [], result) if result else None
    if result and (not case.claims or result[0].weight >= DECISIVE):
        return case._replace(after=[*case.after, *result])
    return case
