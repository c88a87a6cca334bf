"""The best few turns for a view, with their chances and the reasons for them."""

import hashlib
from collections.abc import Sequence

from pydantic import BaseModel, Field

from bricabrac.bots.analysis import Search, standard_error
from bricabrac.engine.contract import Coach, Rulebook
from bricabrac.engine.match import Match
from bricabrac.engine.preview import outcome
from bricabrac.engine.view import Sight
from bricabrac.errors import BricabracError
from bricabrac.jit import Floats
from bricabrac.text.phrases import Phrase

SHOWN = 3


class Advice(BaseModel):
    """A whole turn, as a player is told of it."""

    moves: list[str]
    win_chance: float
    error: float = Field(description="The standard error of the chance.")
    story: list[Phrase] = Field(description="What the turn does.")
    reasons: list[Phrase]


def coach_of(book: Rulebook) -> Coach:
    if book.coach is None:
        raise BricabracError(f"{book.title} has no coach, so there are no hints and no reviews")
    return book.coach


def search_for(sight: Sight, simulations: int | None, seed: int, share: float = 1) -> Search:
    """A search whose luck depends on nothing but the seed and the table as the seat sees it.

    Without `simulations`, it does a `share` of the work that `hard` does.
    """
    coach_of(sight.book)
    facts = [seed, sight.seat, sight.known["round"].item(), sight.legal]
    digest = hashlib.sha256(repr(facts).encode()).digest()
    search = Search(sight, simulations, int.from_bytes(digest[:8]), reading=True)
    search.budget = simulations or int(search.budget * share)
    return search


def present(search: Search, moves: Sequence[str], means: Floats) -> Advice:
    before = Match.of_sight(search.sight)
    after, codes = before.copy(), [before.book.notation.codes[move] for move in moves]
    if not before.is_sealed:
        for code in codes:
            after.step(search.seat, code)
    coach = coach_of(before.book)
    reasons = coach.explain(before.state, after.state, search.seat, codes, search.mixes)
    return Advice(
        moves=list(moves),
        win_chance=round(float(means.mean()), 4),
        error=round(standard_error(means), 4),
        story=[said for said in outcome(before, search.seat, codes) if "seat" in said],
        reasons=list(reasons),
    )


def hint(sight: Sight, simulations: int | None = None, share: float = 1) -> list[Advice]:
    search = search_for(sight, simulations, 0, share)
    search.weigh(0.55)
    turns = search.turns
    best = [present(search, turns[t], search.measure(t, 0.15)) for t in search.ranking[:SHOWN]]
    return sorted(best, key=lambda turn: -turn.win_chance)
