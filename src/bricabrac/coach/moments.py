"""The one decision that a review leads with."""

import math
from collections.abc import Sequence

from pydantic import BaseModel, Field

from bricabrac.coach.verdicts import Verdict
from bricabrac.text.phrases import Phrase, phrase

TURNING_LOSS = 0.1  # a smaller mistake is not said to have turned a game


class Moment(BaseModel):
    place: int = Field(description="In `decisions`.")
    title: Phrase
    text: Phrase


def in_points(chance: float) -> int:
    """Rounded as the page does it."""
    return math.floor(100 * chance + 0.5)


def swing_of(verdict: Verdict) -> int:
    """What the turn gained or lost: the difference of the two chances as they are shown."""
    other = verdict.about_tempting or verdict.about_best
    return in_points(verdict.about_played.win_chance) - in_points(other.win_chance)


def moment_of(
    seat: int, verdicts: Sequence[Verdict], notable: Sequence[int], result: float | None
) -> Moment | None:
    """The mistake that turned a lost game, or else the first of the `notable` places.

    `result` is the seat's share of the win, if these verdicts are all that led to it.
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
    """Whether the first is a large mistake, and no later decision offered as good a chance."""
    first, *later = verdicts
    is_large = first.mistake and first.loss >= TURNING_LOSS
    had = first.about_best.win_chance
    return is_large and all(each.about_best.win_chance < had for each in later)
