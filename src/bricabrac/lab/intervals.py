"""95% intervals. Games on one deal are alike, so they are all over deals."""

from scipy.special import stdtrit

LEVEL = 0.05


def quantile(deals: int, comparisons: int = 1) -> float:
    """Student's t."""
    return float(stdtrit(max(deals - 1, 1), 1 - LEVEL / 2 / comparisons))


def share_interval(value: float, error: float, deals: int) -> list[float]:
    if (
        error < 1e-12
    ):  # all deals were alike: what none of n showed may still happen to about 3 in n
        unseen = 1 - LEVEL ** (1 / deals)
        return [value * (1 - unseen), value + (1 - value) * unseen]
    reach = quantile(deals) * error
    return [max(0, value - reach), min(1, value + reach)]
