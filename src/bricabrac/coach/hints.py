"""The best few turns for a view, with their chances and the reasons for them."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, Field

from bricabrac.bots.analysis import standard_error
from bricabrac.coach.reasons import Comparison
from bricabrac.coach.search import CoachSearch
from bricabrac.engine.match import Match
from bricabrac.engine.preview import outcome
from bricabrac.engine.view import Sight
from bricabrac.text.phrases import Phrase, phrase

SHOWN = 3
EACH = 0.3  # the share of the search's effort that each shown turn gets
LEAST_GAP = 0.01  # two turns are called close if they differ by less, and no cause is found
CLOSE = "hint.close_to_second", "hint.close_to_first"


class Advice(BaseModel):
    """One whole turn, with the seat's chance of winning after it, from 0 to 1."""

    moves: list[str]
    win_chance: float
    error: float = Field(description="The standard error of `win_chance`.")
    story: list[Phrase] = Field(description="What the turn does.")
    reasons: list[Phrase]


Expected = Annotated[
    dict[int, dict[str, float]],
    Field(
        description="By rival's seat: how likely the coach finds each move. Empty unless all "
        "seats move at once in secret, as with the picks in Fundstücke."
    ),
]


class Hint(BaseModel):
    hints: list[Advice] = Field(description="Up to three turns, the best first.")
    expected: Expected


def present(search: CoachSearch, moves: Sequence[str], share: float) -> Advice:
    trials, before = search.trials(search.add(moves), share), Match.of_sight(search.sight)
    win_chance, error = search.win_chance(trials)
    codes = [before.book.notation.codes[move] for move in moves]
    return Advice(
        moves=list(moves),
        win_chance=win_chance,
        error=error,
        story=[said for said in outcome(before, search.seat, codes) if "seat" in said],
        reasons=list(search.coach.remarks(before.state, search.seat, codes, trials)),
    )


def expected_moves(search: CoachSearch) -> Expected:
    if not Match.of_sight(search.sight).is_sealed:
        return {}
    return {
        seat: {move: round(chance, 3) for move, chance in mix.items()}
        for seat, mix in enumerate(search.mixes)
        if seat != search.seat
    }


def best_turns(search: CoachSearch) -> list[int]:
    def standing(turn: int) -> tuple[float, float]:
        """Sort by the win chance as it is shown. Points break the ties, as in a decided game."""
        trials = search.trials(turn, EACH)
        return round(search.chances(trials).mean(), 2), search.worths(trials).mean()

    return sorted(search.ranking[:SHOWN], key=standing, reverse=True)


def _why(search: CoachSearch, best: int, other: int, close: str) -> Phrase:
    """Why `best` beats `other`. If the two hardly differ, returns the text with the key `close`."""
    own, others = search.worths(search.pair(best, other, EACH))
    gap = (own - others).mean()
    if gap <= 2 * standard_error(own - others):
        return phrase(close)
    said, theme = Comparison(search, best, other, EACH).reason()
    return said if theme or gap >= LEAST_GAP else phrase(close)


def hint(sight: Sight, simulations: int | None = None, share: float = 1) -> Hint:
    search = CoachSearch(sight, simulations, 0, share)
    best, *others = shown = best_turns(search)
    hints = [present(search, search.turns[turn], EACH) for turn in shown]
    shared = [said for said in hints[0].reasons if all(said in each.reasons for each in hints)]
    for advice in hints[1:]:
        advice.reasons = [said for said in advice.reasons if said not in shared]
    # The second turn needs no reason, since the first turn's reason compares those two.
    for advice, other, close in zip(hints[::2], others, CLOSE, strict=False):
        advice.reasons.insert(0, _why(search, best, other, close))
    return Hint(hints=hints, expected=expected_moves(search))
