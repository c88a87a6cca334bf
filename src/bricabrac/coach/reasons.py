"""Why one turn is better than another: what differs between them, and what comes of that."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from bricabrac.coach.cases import Case, case_for
from bricabrac.coach.differences import Difference, at_horizon
from bricabrac.coach.later_moves import would_make
from bricabrac.coach.leads import lead, listed
from bricabrac.coach.search import CoachSearch
from bricabrac.engine.effects import NEXT_ROUND, THIS_ROUND, Effect
from bricabrac.engine.match import Match
from bricabrac.engine.turn import Turn
from bricabrac.engine.view import View
from bricabrac.text.phrases import Phrase, phrase

WHEN = {THIS_ROUND: "why.this_round", NEXT_ROUND: "why.two_rounds"}
ASKED = 3  # the coach is asked about a later move in this many simulations


class Reason(NamedTuple):
    """Why one turn is better than another.

    The fact `cause` in `said` does not give the better turn away, so a puzzle shows it as a clue.
    """

    said: Phrase
    theme: str | None  # what the reason is mainly about, or None if there is no clear cause


def _is_followed(search: CoachSearch, turns: Sequence[int], difference: Difference) -> bool:
    """Whether the coach would make the later move that a difference names, if it names one."""
    difference = difference.mainly or difference
    move, side = difference.effect.move, int(difference.now < difference.was)
    if move is None or move in search.turns[turns[side]]:
        return True
    trials = np.flatnonzero(at_horizon(difference.effect.values, difference.horizon)[side])
    return would_make(search, turns[side], move, trials[:ASKED].tolist())


def _naming_no_move(effects: Iterable[Effect]) -> list[Effect]:
    """The effects that name no move.

    The details of the seat's own gains are dropped too, since its sets and orders may depend on a
    later move.
    """
    return [
        effect._replace(
            details=_naming_no_move(effect.details) if "other" in effect.said else (),
            links=partial(_naming_no_move, list(effect.links())),
        )
        for effect in effects
        if not effect.move
    ]


def _in_words(case: Case) -> dict[str, Phrase]:
    """A case as phrases: its `cause`, and `how` if there are steps that lead to its gains."""
    before, after = ([each.said for each in part] for part in (case.before, case.after))
    if not case.claims:
        return {"cause": _in_a_row([*before, *after])}
    gains = listed([claim.said for claim in case.claims], "why.comma_and")
    if case.concessions:
        given_up = listed([each.said for each in case.concessions], "why.and")
        gains = phrase("why.though", first=gains, second=given_up)
    cause = _in_a_row([phrase(WHEN[case.claims[0].horizon], gains=gains), *after])
    return {"how": _in_a_row(before), "cause": cause} if before else {"cause": cause}


def _in_a_row(sentences: Sequence[Phrase]) -> Phrase:
    return listed(sentences, "why.space", "why.space")


class Comparison:
    """Two turns, compared in as many simulations of each as `share` of the search's effort buys."""

    def __init__(self, search: CoachSearch, better: int, worse: int, share: float) -> None:
        self._search, self._places = search, (better, worse)
        turns = [Turn[View](search.sight, search.turns[place]) for place in self._places]
        self.effects = list(search.coach.effects(turns, search.pair(better, worse, share)))
        self._draft = case_for(self.effects, search.coach.TRIFLE)

    @property
    def shows_gain(self) -> bool:
        """Whether these simulations are enough to make a case in money or points."""
        return bool(self._draft and self._draft.claims)

    def case(self) -> Case | None:
        """The case for the better turn. It names no later move that the coach would not make."""
        search, draft = self._search, self._draft
        if not draft or all(_is_followed(search, self._places, each) for each in draft.told):
            return draft
        return case_for(_naming_no_move(self.effects), search.coach.TRIFLE)

    def reason(self) -> Reason:
        search, case = self._search, self.case()
        better, worse = (search.turns[place] for place in self._places)
        first = lead(Match.of_sight(search.sight), search.seat, better, worse)
        parts = _in_words(case) if case else {"cause": phrase("why.no_cause")}
        said = phrase("why.reason.how" if "how" in parts else "why.reason", lead=first, **parts)
        return Reason(said, case.told[0].effect.theme if case else None)
