"""The review of one seat's game: its accuracy, what its result came from, and a takeaway."""

from collections import defaultdict
from statistics import fmean

from pydantic import BaseModel, Field, computed_field

from bricabrac.coach.decisions import decisions_of
from bricabrac.coach.moments import Moment, in_points, moment_of
from bricabrac.coach.themes import themes_of
from bricabrac.coach.verdicts import Verdict, judge
from bricabrac.engine.match import Match
from bricabrac.text.phrases import Phrase, phrase

# Reviews are stored, so a new key in `Review` needs a default, or else a higher version. A stored
# review of an earlier version is made again when it is opened.
VERSION = 4
PRAISED = 2


class Account(BaseModel):
    """Where a seat's result came from, in whole percentage points of win chance.

    `start` is the fair share, such as 25 with four players. `end` is the seat's share of the win,
    or its latest chance if the game is unfinished. `start + mistakes + lesser + luck` equals `end`.
    """

    start: int
    mistakes: int = Field(
        description="What the mistakes cost, as 0 or less. Each loss is rounded before it is added."
    )
    lesser: int = Field(description="What all other decisions cost, as 0 or less.")
    luck: int = Field(description="The rest: draws, reveals and the rivals' play.")
    end: int


class Review(BaseModel):
    """The coach's review of one seat's game.

    `decisions` judges each turn in which the seat had a choice. `par` is the fair share of the win,
    such as 0.25 with four players. `praised` starts with the turns that the bot `normal` would
    miss.
    """

    version: int
    seat: int
    par: float
    result: float | None = Field(
        description="The seat's share of the win, from 0 to 1. Null if the game is unfinished."
    )
    accuracy: int | None = Field(
        description="The mean accuracy of the decisions, from 0 to 100. Null if there are none."
    )
    lesson: Phrase = Field(description="The takeaway: one thing to take from the game.")
    decisions: list[Verdict]
    left_out: int = Field(
        description="How many of the seat's decisions were not judged, because its player "
        "did not make them."
    )

    @computed_field(description="Where the result came from. Null if `left_out` is above 0.")  # type: ignore[prop-decorator]
    @property
    def account(self) -> Account | None:
        if self.left_out:
            return None
        start = in_points(self.par)
        last = self.decisions[-1].win_chance if self.decisions else self.par
        end = in_points(last if self.result is None else self.result)
        mistakes = -sum(in_points(each.loss) for each in self.decisions if each.mistake)
        lesser = -in_points(sum(each.loss for each in self.decisions if not each.mistake))
        luck = end - start - mistakes - lesser
        return Account(start=start, mistakes=mistakes, lesser=lesser, luck=luck, end=end)

    @computed_field(description="Indices in `decisions`: mistakes, then slips, the worst first.")  # type: ignore[prop-decorator]
    @property
    def faulted(self) -> list[int]:
        places = [
            i for i, each in enumerate(self.decisions) if each.mistake or each.grade == "slip"
        ]
        return sorted(
            places, key=lambda i: (not self.decisions[i].mistake, -self.decisions[i].loss)
        )

    @computed_field(description="Indices in `decisions` of up to two `strong` turns.")  # type: ignore[prop-decorator]
    @property
    def praised(self) -> list[int]:
        strong = [(i, each) for i, each in enumerate(self.decisions) if each.grade == "strong"]
        strong.sort(key=lambda pair: (not pair[1].is_unusual, -(pair[1].gain or 0)))
        return [place for place, _ in strong[:PRAISED]]

    @computed_field(description="The decision to see first. Null if none stands out.")  # type: ignore[prop-decorator]
    @property
    def moment(self) -> Moment | None:
        result = None if self.left_out else self.result
        return moment_of(self.seat, self.decisions, self.faulted or self.praised, result)


def _cost(verdict: Verdict) -> float:
    return verdict.loss if verdict.mistake else 100 - verdict.accuracy


def _takeaway(game: str, seat: int, verdicts: list[Verdict]) -> Phrase:
    """Advice on the theme whose mistakes cost most. If no mistake has a theme, slips are used."""
    if not verdicts:
        return phrase("review.lesson.no_decisions", seat=seat)
    grade = "mistake" if any(each.mistake and themes_of(each) for each in verdicts) else "slip"
    errors = [verdict for verdict in verdicts if verdict.grade == grade]
    by_theme = defaultdict(list)
    for verdict in errors:
        for theme in themes_of(verdict):
            by_theme[theme].append(verdict)
    if not by_theme:
        erred = errors or any(verdict.mistake for verdict in verdicts)
        return phrase("review.lesson.no_pattern" if erred else "review.lesson.none", seat=seat)
    theme, counted = max(by_theme.items(), key=lambda item: sum(map(_cost, item[1])))
    # Quote the rule of thumb only if it was broken. Otherwise it would be beside the point, or even
    # speak for the mistake.
    advice = phrase(f"{game}.theme.{theme}.check")
    if any(verdict.broken for verdict in counted):
        advice = phrase("review.lesson.rule", rule=phrase(f"{game}.theme.{theme}.rule"))
    return phrase(
        f"review.lesson.{grade}{'.all' if len(counted) == len(errors) > 1 else ''}",
        seat=seat,
        n=len(counted),
        all=len(errors),
        round=counted[0].round,
        theme=theme,
        topic=phrase(f"{game}.theme.{theme}"),
        rule=advice,
    )


def summarise(match: Match, seat: int, verdicts: list[Verdict], left_out: int = 0) -> Review:
    par = 1 / len(match.names)
    result = match.shares[seat] if match.is_over else None
    return Review(
        version=VERSION,
        seat=seat,
        par=round(par, 4),
        result=result,
        accuracy=round(fmean(verdict.accuracy for verdict in verdicts)) if verdicts else None,
        lesson=_takeaway(match.book.name, seat, verdicts),
        decisions=verdicts,
        left_out=left_out,
    )


def review(match: Match, seat: int, simulations: int | None = None, seed: int = 0) -> Review:
    verdicts = [judge(decision, simulations, seed) for decision in decisions_of(match, seat)]
    return summarise(match, seat, verdicts)
