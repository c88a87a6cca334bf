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
ASKED = 3  # simulations in which the coach is asked about a later move


class Reason(NamedTuple):
    said: Phrase  # Its `cause` can stand alone, and does not tell which turn is better
    theme: str | None  # of what it is mainly about. None if there is no clear cause


def _is_followed(search: CoachSearch, turns: Sequence[int], difference: Difference) -> bool:
    """Whether any later move that it names is the coach's."""
    difference = difference.mainly or difference
    move, side = difference.effect.move, int(difference.now < difference.was)
    if move is None or move in search.turns[turns[side]]:
        return True
    trials = np.flatnonzero(at_horizon(difference.effect.values, difference.horizon)[side])
    return would_make(search, turns[side], move, trials[:ASKED].tolist())


def _naming_no_move(effects: Iterable[Effect]) -> list[Effect]:
    """The whole things that the seat gets may rest on such a move, so they are left out too."""
    return [
        effect._replace(
            details=_naming_no_move(effect.details) if "other" in effect.said else (),
            links=partial(_naming_no_move, list(effect.links())),
        )
        for effect in effects
        if not effect.move
    ]


def effects_of(search: CoachSearch, better: int, worse: int, share: float) -> list[Effect]:
    turns = [Turn[View](search.sight, search.turns[turn]) for turn in (better, worse)]
    return list(search.coach.effects(turns, search.pair(better, worse, share)))


def shows_gain(search: CoachSearch, better: int, worse: int, share: float) -> bool:
    """Whether so many simulations are enough to make a case in money or points."""
    case = case_for(effects_of(search, better, worse, share), search.coach.TRIFLE)
    return bool(case and case.claims)


def find_case(search: CoachSearch, better: int, worse: int, share: float) -> Case | None:
    effects, trifle = effects_of(search, better, worse, share), search.coach.TRIFLE
    case = case_for(effects, trifle)
    if not case or all(_is_followed(search, (better, worse), each) for each in case.told):
        return case
    return case_for(_naming_no_move(effects), trifle)


def _in_words(case: Case) -> dict[str, Phrase]:
    """The `cause`, and apart from it any steps that tell `how` its gains come about."""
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


def compare(search: CoachSearch, better: int, worse: int, share: float) -> Reason:
    """By as many simulations of each turn as a share of the effort buys."""
    case, turns = find_case(search, better, worse, share), search.turns
    first = lead(Match.of_sight(search.sight), search.seat, turns[better], turns[worse])
    parts = _in_words(case) if case else {"cause": phrase("why.no_cause")}
    said = phrase("why.reason.how" if "how" in parts else "why.reason", lead=first, **parts)
    return Reason(said, case.told[0].effect.theme if case else None)
