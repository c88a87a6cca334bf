"""What each theme costs a player, in one game and across many."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean, variance
from typing import Literal

from pydantic import BaseModel, Field

from bricabrac.coach.verdicts import Verdict

LEAST_GAMES = 8
CONFIDENCE = 2.5  # a difference counts once it is this many standard errors
Trend = Literal["better", "worse", "unclear"]


class Weakness(BaseModel):
    """The theme that costs a player the most win chance, over the reviewed `games`.

    `loss` is the mean over all those games, `earlier` over their earlier half, and `later` over
    their later half.
    """

    theme: str
    close: str | None = Field(
        description="The next costliest theme. Null if there is none, or it clearly costs less."
    )
    games: int
    loss: float = Field(description="The win chance that the theme costs in a game, from 0 to 1.")
    earlier: float = Field(description="The theme's mean loss in the earlier half of the games.")
    later: float
    trend: Trend = Field(
        description="`unclear` unless `earlier` and `later` differ by more than luck explains."
    )


def themes_of(verdict: Verdict) -> list[str]:
    """The themes whose rule of thumb the turn broke, or else the theme of its reason."""
    return verdict.broken or ([verdict.theme] if verdict.theme else [])


def losses_by_theme(verdicts: Iterable[Verdict]) -> dict[str, float]:
    """A loss with several themes is split among them, and one with no theme is left out."""
    losses: dict[str, float] = defaultdict(float)
    for verdict in verdicts:
        for theme in (themes := themes_of(verdict)):
            losses[theme] += verdict.loss / len(themes)
    return {theme: round(loss, 4) for theme, loss in losses.items() if loss}


def weakness_in(games: Sequence[Mapping[str, float]]) -> Weakness | None:
    """The costliest theme, from each game's losses by theme. The oldest game comes first.

    None if there are too few games, or if leaving out one game would cost that theme its lead.
    """
    totals: Counter[str] = Counter()
    for game in games:
        totals.update(game)
    if len(games) < LEAST_GAMES or not totals:
        return None
    theme, *others = (name for name, _ in totals.most_common())
    own = [game.get(theme, 0) for game in games]
    leads = [[game.get(theme, 0) - game.get(other, 0) for game in games] for other in others]
    if any(sum(lead) <= max(lead) for lead in (own, *leads)):
        return None
    is_close = others and fmean(leads[0]) <= CONFIDENCE * _squared_error(leads[0]) ** 0.5
    earlier, later = own[: len(own) // 2], own[len(own) // 2 :]
    return Weakness(
        theme=theme,
        close=others[0] if is_close else None,
        games=len(games),
        loss=round(fmean(own), 4),
        earlier=round(fmean(earlier), 4),
        later=round(fmean(later), 4),
        trend=_trend(earlier, later),
    )


def _trend(earlier: Sequence[float], later: Sequence[float]) -> Trend:
    change = fmean(later) - fmean(earlier)
    if abs(change) <= CONFIDENCE * (_squared_error(earlier) + _squared_error(later)) ** 0.5:
        return "unclear"
    return "worse" if change > 0 else "better"


def _squared_error(values: Sequence[float]) -> float:
    """The squared standard error of the values' mean."""
    return variance(values) / len(values)
