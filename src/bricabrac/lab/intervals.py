"""95% intervals by the normal distribution.

The games of one seed are related, so each seed counts as one sample.
"""

from statistics import NormalDist

LEVEL = 0.05
FEWEST_SEEDS = 30  # for an interval. With this many, it holds the true value 94 times in 100
Interval = list[float] | None


def quantile(comparisons: int = 1) -> float:
    return NormalDist().inv_cdf(1 - LEVEL / 2 / comparisons)


def p_value(gap: float, error: float) -> float:
    """How often chance alone would make a gap at least this wide."""
    return 2 * NormalDist().cdf(-abs(gap) / error) if error else float(not gap)


def interval(value: float, error: float, seeds: int) -> Interval:
    reach = quantile() * error
    return [value - reach, value + reach] if seeds >= FEWEST_SEEDS else None


def share_interval(value: float, error: float, seeds: int) -> Interval:
    if (ends := interval(value, error, seeds)) is None:
        return None
    if error < 1e-12:  # An outcome that none of n seeds showed may still have odds of about 3/n.
        unseen = 1 - LEVEL ** (1 / seeds)
        return [value * (1 - unseen), value + (1 - value) * unseen]
    return [max(0, ends[0]), min(1, ends[1])]
