"""95% intervals by the normal distribution. Games on one seed are alike, so they are over seeds."""

from statistics import NormalDist

LEVEL = 0.05
FEWEST_SEEDS = 30  # With so many, an interval holds the truth 94 times in 100. Fewer get none.
Interval = list[float] | None


def quantile(comparisons: int = 1) -> float:
    return NormalDist().inv_cdf(1 - LEVEL / 2 / comparisons)


def p_value(gap: float, error: float) -> float:
    """How often chance alone would make a gap as wide."""
    return 2 * NormalDist().cdf(-abs(gap) / error) if error else float(not gap)


def interval(value: float, error: float, seeds: int) -> Interval:
    reach = quantile() * error
    return [value - reach, value + reach] if seeds >= FEWEST_SEEDS else None


def share_interval(value: float, error: float, seeds: int) -> Interval:
    if (ends := interval(value, error, seeds)) is None:
        return None
    if error < 1e-12:  # What none of n seeds showed may still happen in about 3 of n.
        unseen = 1 - LEVEL ** (1 / seeds)
        return [value * (1 - unseen), value + (1 - value) * unseen]
    return [max(0, ends[0]), min(1, ends[1])]
