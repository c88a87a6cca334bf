"""The gains that speak for the better of two turns, held against those that it gives up."""

from collections.abc import Iterator, Sequence

from bricabrac.coach.differences import (
    Difference,
    Differences,
    as_whole_things,
    clear_ones,
    difference_in,
    weight_of,
)
from bricabrac.engine.effects import HORIZONS, NEXT_ROUND, Effect

MARGIN = 1.2  # by which the claims must outweigh the concessions
MOST_CLAIMS, MOST_CONCESSIONS = 3, 2
FEW_CLAUSES = 3  # With more than this, amounts are told in place of whole things
# Of the greatest claim: what anything must weigh to be told, and a claim that is not needed.
MINOR, SECOND = 0.25, 0.55
SOON = 0.45  # of two rounds' gains, that this round must bring to be told instead

Sides = tuple[Differences, Differences]  # the claims and the concessions


def _outweighs(claims: Differences, concessions: Differences) -> bool:
    """By the figures that are shown, and also for a reader who passes over the odds."""
    claimed, conceded = (sum(abs(each.amount) for each in side) for side in (claims, concessions))
    most, least = (sum(each.size for each in side) for side in (claims, concessions))
    return claimed > MARGIN * conceded and most >= least


def _weigh(lines: Differences, trifle: float) -> Sides | None:
    """None unless the claims win."""
    lines = sorted(lines, key=lambda each: -abs(each.weight))
    gains = [each for each in lines if each.weight > 0][:MOST_CLAIMS]
    least = MINOR * weight_of(gains[:1])
    against = [each for each in lines if each.weight <= -least]
    # The seat races each rival alone, so their gains don't add up.
    rivals = [each for each in against if "other" in each.effect.said]
    conceded = [each for each in against if each not in rivals[1:]][:MOST_CONCESSIONS]
    usual = sum(each.weight >= SECOND * gains[0].weight for each in gains[:2])
    for count in range(max(usual, 1), len(gains) + 1):
        claims = gains[:count]
        if weight_of([*claims, *against]) >= trifle and _outweighs(claims, conceded):
            return claims, conceded
    return None


def _things_in(amount: Difference) -> Differences:
    """The whole things behind an amount.

    If the seat wins one thing in place of another, both are told even where they cancel out.
    That trade is what a player sees.
    """
    if amount.is_clear:
        return as_whole_things(amount)
    is_own = "other" not in amount.effect.said
    details = clear_ones(amount.effect.details, amount.horizon) if is_own else []
    won = [each for each in details if each.weight > 0]
    lost = [each for each in details if each.weight < 0]
    return [won[0], lost[0]] if won and lost else []


def _sides(ledger: Differences, trifle: float) -> Sides | None:
    """As whole things, unless those need many clauses or don't make the case."""
    amounts = [each for each in ledger if each.is_clear]
    things = _weigh([thing for each in ledger for thing in _things_in(each)], trifle)
    if things and sum(map(len, things)) <= FEW_CLAUSES:
        return things
    return _weigh(amounts, trifle) or things


def _ledgers(
    gains: Sequence[Effect], late: Sequence[Effect], trifle: float
) -> Iterator[Differences]:
    """The ways to count the gains that favour the better turn. The best to tell is first."""
    now, later = ([difference_in(gain, horizon) for gain in gains] for horizon in HORIZONS)
    further = [difference_in(gain.further or gain, NEXT_ROUND) for gain in (*gains, *late)]
    ledgers = [now, later] if weight_of(now) >= SOON * weight_of(later) else [later, now]
    if max(weight_of(later), weight_of(further)) < -trifle:
        ledgers.remove(now)  # its gain does not last
    return (ledger for ledger in [*ledgers, further] if weight_of(ledger) > 0)


def weigh(gains: Sequence[Effect], late: Sequence[Effect], trifle: float) -> Sides | None:
    """By the first way of counting in which the claims outweigh the concessions."""
    sides = (_sides(ledger, trifle) for ledger in _ledgers(gains, late, trifle))
    return next(filter(None, sides), None)
