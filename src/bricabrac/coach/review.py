"""A seat's game, decision by decision."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel, Field

from bricabrac.bots.analysis import Search, standard_error
from bricabrac.coach.hints import Advice, present, search_for
from bricabrac.engine.match import Match
from bricabrac.engine.steps import SEAT_SHIFT, split_step
from bricabrac.engine.story import advance_telling
from bricabrac.jit import Floats
from bricabrac.text.phrases import Phrase

SHARE_OF_HARD = 0.4  # of the effort of one of `hard`'s moves, for each decision
# A mistake costs at least this much, and at least this many standard errors.
LEAST_LOSS, CONFIDENCE = 0.025, 3


class Hindsight(BaseModel):
    """How a sealed move would have fared."""

    move: str
    expected: float = Field(description="The win chance against the rivals' likely moves.")
    win_chance: float = Field(description="Against their real ones.")
    story: list[Phrase]


class Verdict(BaseModel):
    line: int = Field(description="Where the turn starts in the log, from 1.")
    round: int
    played: list[str]
    best: list[str]
    loss: float
    error: float
    mistake: bool
    win_chance: float
    over_normal: float
    about_played: Advice
    about_best: Advice
    hindsight: list[Hindsight] = Field(default_factory=list, exclude_if=lambda fared: not fared)


class Review(BaseModel):
    """Reviews are stored, so a key that is added here needs a default."""

    seat: int
    par: float
    result: float | None = Field(description="The share of the win. Null if unfinished.")
    from_decisions: float
    from_luck: float
    decisions: list[Verdict]


class Decision(NamedTuple):
    before: Match
    seat: int
    played: list[str]
    rivals: dict[int, int]  # their sealed moves, if the game got as far as the reveal


def decisions_of(match: Match, seat: int) -> list[Decision]:
    """The seat's finished turns that had a choice."""
    found: list[Decision] = []
    table = start = match.rewound()
    moves: list[str] = []
    had_choice = False
    for step in match.steps:
        mover, code = split_step(step)
        if mover == seat:
            if not moves:
                start, had_choice = table.copy(), False
            moves.append(match.book.texts[code])
            had_choice |= len(table.legal) > 1
            if table.ends_turn(code):
                if had_choice:
                    found.append(Decision(start, seat, moves, _sealed_moves(match, start, seat)))
                moves = []
        table.repeat(step)
    return found


def _sealed_moves(match: Match, before: Match, seat: int) -> dict[int, int]:
    players, end = len(match.names), len(before.steps) + len(before.to_move)
    if not before.is_sealed or end > len(match.steps):
        return {}
    steps = map(split_step, match.steps[end - players : end])
    return {mover: code for mover, code in steps if mover != seat}


def judge(decision: Decision, simulations: int | None = None, seed: int = 0) -> Verdict:
    """One search finds the best turn, and a second with fresh luck measures what it gains.

    Measured by the search that chose it, the best turn would look better than it is.
    """
    before = decision.before
    search = search_for(before.sight(decision.seat), simulations, seed, SHARE_OF_HARD)
    search.weigh(0.5)
    best, played = search.ranking[0], search.add(decision.played)
    usual = search.habits if before.is_sealed else np.ones(1)  # what `normal` would do
    wanted = {best, played, *range(len(usual))}
    means = {
        turn: search.measure(turn, (0.35 if before.is_sealed else 0.5) / len(wanted))
        for turn in wanted
    }
    gains = means[best] - means[played]
    if gains.mean() <= 0:
        best, gains = played, 0 * gains
    loss, error = float(gains.mean()), standard_error(gains)
    better = decision.played if best == played else search.turns[best]
    baseline = sum(odds * means[turn].mean() for turn, odds in enumerate(usual))
    return Verdict(
        line=len(before.steps) + 1,
        round=before.state["round"].item(),
        played=decision.played,
        best=better,
        loss=round(loss, 4),
        error=round(error, 4),
        mistake=loss > max(LEAST_LOSS, CONFIDENCE * error),
        win_chance=round(float(means[played].mean()), 4),
        over_normal=round(float(means[played].mean() - baseline), 4),
        about_played=present(search, decision.played, means[played]),
        about_best=present(search, better, means[best]),
        hindsight=list(_hindsight(decision, search, means)) if decision.rivals else [],
    )


def _hindsight(decision: Decision, search: Search, means: dict[int, Floats]) -> Iterator[Hindsight]:
    """How each sealed move would have fared against the real ones. It is no part of the verdict."""
    book, table = decision.before.book, decision.before.copy()
    for rival, code in decision.rivals.items():
        search.mixes[rival] = [moves == [book.texts[code]] for moves in search.turns]
        if rival in table.to_move:
            table.step(rival, code)
    for turn, (move,) in enumerate(search.turns):
        step = book.notation.codes[move] | decision.seat << SEAT_SHIFT
        yield Hindsight(
            move=move,
            expected=round(float(means[turn].mean()), 4),
            win_chance=round(float(search.measure(turn, 0.025).mean()), 4),
            story=advance_telling(table.copy(), [step]),
        )


def summarise(match: Match, seat: int, verdicts: list[Verdict]) -> Review:
    """The result is the fair share, plus what decisions gained over `normal`'s, plus luck."""
    par = 1 / len(match.names)
    result = match.shares[seat] if match.is_over else None
    reached = result if result is not None else verdicts[-1].win_chance if verdicts else par
    skill = sum(verdict.over_normal for verdict in verdicts)
    return Review(
        seat=seat,
        par=round(par, 4),
        result=result,
        from_decisions=round(skill, 4),
        from_luck=round(reached - par - skill, 4),
        decisions=verdicts,
    )


def review(match: Match, seat: int, simulations: int | None = None, seed: int = 0) -> Review:
    verdicts = [judge(decision, simulations, seed) for decision in decisions_of(match, seat)]
    return summarise(match, seat, verdicts)
