"""Weighing what the better of two turns gains against what it gives up.

The gains are the *claims*, and what is given up is the *concessions*. A *ledger* is one way to
count them: over this round, over two rounds, or with estimates for the rounds after those.
"""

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

MARGIN = 1.2  # the claims must be worth more than this many times the concessions
MOST_CLAIMS, MOST_CONCESSIONS = 3, 2
FEW_CLAUSES = 3  # if whole things need more clauses than this, amounts are told in their place
# Shares of the greatest claim's weight. A concession is told if it weighs MINOR or more. A second
# claim is told if it weighs SECOND or more, even if the case does not need it.
MINOR, SECOND = 0.25, 0.55
SOON = 0.45  # this round's gains are told if they are at least this share of two rounds' gains

Sides = tuple[Differences, Differences]  # the claims and the concessions


def _outweighs(claims: Differences, concessions: Differences) -> bool:
    """Whether the claims beat the concessions, by the figures that are shown.

    They must also hold up for a reader who skips the odds, and counts each event in full.
    """
    claimed, conceded = (sum(abs(each.amount) for each in side) for side in (claims, concessions))
    most, least = (sum(each.size for each in side) for side in (claims, concessions))
    return claimed > MARGIN * conceded and most >= least


def _weigh(lines: Differences, trifle: float) -> Sides | None:
    """Choose the claims and concessions to tell. None if the claims do not win."""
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
    """The claims and concessions of a ledger.

    They are told as whole things, unless those need too many clauses or do not make the case.
    """
    amounts = [each for each in ledger if each.is_clear]
    things = _weigh([thing for each in ledger for thing in _things_in(each)], trifle)
    if things and sum(map(len, things)) <= FEW_CLAUSES:
        return things
    return _weigh(amounts, trifle) or things


def _ledgers(
    gains: Sequence[Effect], late: Sequence[Effect], trifle: float
) -> Iterator[Differences]:
    """The ledgers that favour the better turn, with the best one to tell first."""
    now, later = ([difference_in(gain, horizon) for gain in gains] for horizon in HORIZONS)
    further = [difference_in(gain.further or gain, NEXT_ROUND) for gain in (*gains, *late)]
    ledgers = [now, later] if weight_of(now) >= SOON * weight_of(later) else [later, now]
    if max(weight_of(later), weight_of(further)) < -trifle:
        ledgers.remove(now)  # this round's gain does not last
    return (ledger for ledger in [*ledgers, further] if weight_of(ledger) > 0)


def weigh(gains: Sequence[Effect], late: Sequence[Effect], trifle: float) -> Sides | None:
    """The claims and concessions of the first ledger in which the claims win, or None."""
    sides = (_sides(ledger, trifle) for ledger in _ledgers(gains, late, trifle))
    return next(filter(None, sides), None)
