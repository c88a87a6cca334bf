"""One decision, judged by what the seat knew.

One search finds the best turn, and new simulations measure what that turn gains. The search's own
figures would make the best turn look better than it is.
"""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from bricabrac.bots.analysis import standard_error
from bricabrac.bots.players import make_bot, whole_turn
from bricabrac.coach.decisions import Decision
from bricabrac.coach.hints import Advice, Expected, expected_moves, present
from bricabrac.coach.reasons import Comparison
from bricabrac.coach.search import CoachSearch, by_block
from bricabrac.engine.steps import SEAT_SHIFT
from bricabrac.engine.story import advance_telling
from bricabrac.engine.turn import Turn
from bricabrac.engine.view import View
from bricabrac.jit import Floats
from bricabrac.text.phrases import Phrase

SHARE_OF_A_HINT = 0.35  # each decision gets this share of a hint's effort
# The share of a decision's effort that one turn's simulations get. LOOK comes first. CLOSE_LOOK
# follows if the turns may differ, and LONG_LOOK if that finds a mistake but no gain to explain it.
# GLANCE is for each sealed move in the hindsight.
GLANCE, LOOK, CLOSE_LOOK, LONG_LOOK = 0.025, 0.12, 0.45, 1
# A mistake costs at least this much win chance, and at least this many standard errors.
LEAST_LOSS, CONFIDENCE = 0.025, 3
CHANCE_A_SHARE = 4  # in an even game, 1% more of all points brings about 4% more win chance
HALF_MARKS = 0.04  # accuracy halves with each 0.04 of merit that a turn falls short of the best
HABITS = 48  # how many sealed moves are drawn from `normal`, to estimate its mix


class Hindsight(BaseModel):
    """How a move that is made in secret, such as a pick in Fundstücke, would have fared."""

    move: str
    expected: float = Field(description="The win chance against the rivals' likely moves.")
    win_chance: float = Field(description="The win chance against the rivals' real moves.")
    story: list[Phrase]


class Verdict(BaseModel):
    """The coach's judgement of one turn. Chances run from 0 to 1.

    `loss` is the win chance that the `played` turn gave up against the `best` one, and `error` is
    the standard error of that loss. `win_chance` is the seat's chance after the played turn.
    """

    line: int = Field(description="Where the turn starts in the log, from 1.")
    round: int
    played: list[str]
    best: list[str]
    loss: float
    error: float
    mistake: bool
    win_chance: float
    about_played: Advice
    about_best: Advice
    hindsight: list[Hindsight] = Field(default_factory=list, exclude_if=lambda fared: not fared)
    grade: Literal["strong", "sound", "slip", "mistake"] = Field(
        description="A `mistake` clearly costs win chance. A `slip` clearly costs points, "
        "but little win chance. A `strong` turn is the best, and clearly beats "
        "`about_tempting`. Any other turn is `sound`."
    )
    accuracy: float = Field(description="From 0 to 100, where the best turn gets 100.")
    reason: Phrase | None = Field(
        default=None,
        description="Why `best` beats a mistake or slip, or why a strong turn beats "
        "`about_tempting`. Null for a sound turn.",
    )
    theme: str | None = Field(default=None, description="What the reason is mainly about.")
    broken: list[str] = Field(
        default=[],
        description="For a mistake or slip: the themes whose rule of thumb `played` breaks "
        "and `best` does not.",
    )
    about_tempting: Advice | None = Field(
        default=None, description="For a strong turn: the turn that it was compared with."
    )
    gain: float | None = Field(
        default=None, description="For a strong turn: the win chance gained over `about_tempting`."
    )
    is_unusual: bool = Field(
        default=False,
        description="Whether the turn is strong, and not what the bot `normal` would usually play.",
    )
    expected: Expected = {}


class Gap(NamedTuple):
    """What one turn gains over another, for each block of worlds."""

    chance: Floats
    merit: Floats  # the gain in win chance, plus points, which count more as the game gets decided
    is_ahead: bool

    @property
    def may_matter(self) -> bool:
        return self.is_ahead and self.merit.mean() + standard_error(self.merit) > LEAST_LOSS


def _is_clear(gains: Floats) -> bool:
    return bool(gains.mean() > max(LEAST_LOSS, CONFIDENCE * standard_error(gains)))


def _gap(search: CoachSearch, turn: int, other: int, share: float) -> Gap:
    pair = search.pair(turn, other, share)
    chances, points, worths = search.chances(pair), by_block(pair.points), search.worths(pair)
    decided = (2 * chances.mean() - 1) ** 2
    merits = chances + CHANCE_A_SHARE * decided * points
    return Gap(chances[0] - chances[1], merits[0] - merits[1], worths[0].mean() > worths[1].mean())


def _usual_turns(search: CoachSearch, decision: Decision) -> list[int]:
    """The turns that `normal` would make, the likeliest first."""
    bot, count = make_bot("normal", 0), HABITS if decision.before.is_sealed else 1
    turns = Counter(tuple(whole_turn(search.sight, bot)) for _ in range(count))
    return [search.add(moves) for moves, _ in turns.most_common()]


def judge(
    decision: Decision, simulations: int | None = None, seed: int = 0, effort: float = 1
) -> Verdict:
    before = decision.before
    search = CoachSearch(before.sight(decision.seat), simulations, seed, effort * SHARE_OF_A_HINT)
    played, best, share = search.add(decision.played), search.ranking[0], LOOK
    compared = cache(partial(Comparison, search, best, played))
    if _gap(search, best, played, share).may_matter:
        share = CLOSE_LOOK
        is_mistake = _is_clear(_gap(search, best, played, share).chance)
        if is_mistake and not compared(share).shows_gain:
            share = LONG_LOOK
    gap = _gap(search, best, played, share)
    if not gap.is_ahead:
        best, gap = played, _gap(search, played, played, share)
    mistake = _is_clear(gap.chance)
    about_played = present(search, decision.played, share)
    verdict = Verdict(
        line=len(before.steps) + 1,
        round=before.state["round"].item(),
        played=decision.played,
        best=decision.played if best == played else search.turns[best],
        loss=round(max(0.0, float(gap.chance.mean())), 4),
        error=round(standard_error(gap.chance), 4),
        mistake=mistake,
        win_chance=about_played.win_chance,
        about_played=about_played,
        about_best=about_played,
        expected=expected_moves(search),
        grade="mistake" if mistake else "slip" if _is_clear(gap.merit) else "sound",
        accuracy=round(100 * math.pow(0.5, max(0, gap.merit.mean()) / HALF_MARKS), 1),
    )
    if best != played:
        verdict.about_best = present(search, verdict.best, share)
    if verdict.grade != "sound":
        verdict.reason, verdict.theme = compared(share).reason()
        verdict.broken = _broken(search, verdict.played, verdict.best)
    elif best == played:
        _praise(verdict, search, played, _usual_turns(search, decision))
    verdict.hindsight = list(_hindsight(decision, search, played, verdict.win_chance))
    return verdict


def _broken(search: CoachSearch, played: list[str], best: list[str]) -> list[str]:
    made, better = (Turn[View](search.sight, moves) for moves in (played, best))
    rules = search.coach.THEMES.items()
    return [theme for theme, breaks in rules if breaks(made) and not breaks(better)]


def _praise(verdict: Verdict, search: CoachSearch, played: int, usual: list[int]) -> None:
    """Grade the best turn as strong if it clearly beats `normal`'s turn, for a nameable cause.

    If `normal` would always play that very turn, it must beat the next best turn.
    """
    other = next((turn for turn in (*usual, *search.ranking) if turn != played), played)
    if not _gap(search, played, other, LOOK).may_matter:
        return
    share = CLOSE_LOOK / 2
    gap = _gap(search, played, other, share)
    if not _is_clear(gap.chance):
        return
    reason, theme = Comparison(search, played, other, share).reason()
    if theme:
        verdict.grade, verdict.reason, verdict.theme = "strong", reason, theme
        verdict.about_tempting = present(search, search.turns[other], share)
        verdict.about_played = verdict.about_best = present(search, verdict.played, share)
        verdict.win_chance, verdict.is_unusual = verdict.about_played.win_chance, played != usual[0]
        verdict.gain = round(float(gap.chance.mean()), 4)


def _hindsight(
    decision: Decision, search: CoachSearch, played: int, chance: float
) -> Iterator[Hindsight]:
    """How each of the seat's sealed moves would have fared against the rivals' real moves.

    This does not affect the grade.
    """
    book, table = decision.before.book, decision.before.copy()
    for rival, code in decision.rivals.items():
        if rival in table.to_move:
            table.step(rival, code)
    real = {rival: book.texts[code] for rival, code in decision.rivals.items()}
    for turn, (move,) in enumerate(search.turns if real else []):
        step = book.notation.codes[move] | decision.seat << SEAT_SHIFT
        expected = chance + search.gain_over(turn, played, GLANCE)
        yield Hindsight(
            move=move,
            expected=round(min(max(expected, 0), 1), 4),
            win_chance=round(search.chance_against(turn, real), 4),
            story=advance_telling(table.copy(), [step]),
        )
