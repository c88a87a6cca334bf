"""The one decision that a review leads with."""

import math
from collections.abc import Sequence

from pydantic import BaseModel, Field

from bricabrac.coach.verdicts import Verdict
from bricabrac.text.phrases import Phrase, phrase

TURNING_LOSS = 0.1  # a smaller mistake is not said to have turned a game


class Moment(BaseModel):
    place: int = Field(description="The decision's index in the review's `decisions`.")
    title: Phrase
    text: Phrase


def in_points(chance: float) -> int:
    """A win chance in percentage points, rounded as the page rounds it."""
    return math.floor(100 * chance + 0.5)


def swing_of(verdict: Verdict) -> int:
    """The win chance that a turn gained or lost, in percentage points as they are shown."""
    other = verdict.about_tempting or verdict.about_best
    return in_points(verdict.about_played.win_chance) - in_points(other.win_chance)


def moment_of(
    seat: int, verdicts: Sequence[Verdict], notable: Sequence[int], result: float | None
) -> Moment | None:
    """The mistake that turned a lost game, or else the first decision in `notable`.

    `notable` holds indices into `verdicts`. `result` is the seat's share of the win. Pass None if
    the game is unfinished, or if the verdicts do not cover all of the seat's decisions.
    """
    if not notable:
        return None
    turning = [place for place in notable if result == 0 and _has_turned(verdicts[place:])]
    verdict = verdicts[place := (turning or notable)[0]]
    kind = "turned" if turning else verdict.grade
    text = phrase(
        f"review.moment.{'won' if result and verdict.mistake else kind}",
        seat=seat,
        round=verdict.round,
        best=in_points(verdict.about_best.win_chance),
        played=in_points(verdict.about_played.win_chance),
    )
    return Moment(place=place, title=phrase(f"review.moment.title.{kind}"), text=text)


def _has_turned(verdicts: Sequence[Verdict]) -> bool:
    """Whether the first verdict is a large mistake, and no later one offered as good a chance."""
    first, *later = verdicts
    is_large = first.mistake and first.loss >= TURNING_LOSS
    had = first.about_best.win_chance
    return is_large and all(each.about_best.win_chance < had for each in later)
