"""The best few turns for a view, with their chances and the reasons for them."""

import hashlib
from collections.abc import Sequence
from typing import Any

from bricabrac.bots.analysis import Search, standard_error
from bricabrac.bots.policy import HARD
from bricabrac.engine.match import Match
from bricabrac.engine.preview import outcome
from bricabrac.engine.view import Sight
from bricabrac.jit import Floats

SHOWN = 3


def search_for(sight: Sight, budget: int, seed: int) -> Search:
    """A search whose luck depends on nothing but the seed and the table as the seat sees it."""
    facts = [seed, sight.seat, sight.known["round"].item(), sight.legal]
    digest = hashlib.sha256(repr(facts).encode()).digest()
    return Search(sight, budget, int.from_bytes(digest[:8]), reading=True)


def present(search: Search, moves: Sequence[str], means: Floats) -> dict[str, Any]:
    """A turn as a player is told of it."""
    before = Match.of_sight(search.sight)
    after, codes = before.copy(), [before.book.codes[move] for move in moves]
    if not before.is_sealed:
        for code in codes:
            after.step(search.seat, code)
    reasons = before.book.explain(before.state, after.state, search.seat, codes, search.mixes)
    return {
        "moves": list(moves),
        "win_chance": round(float(means.mean()), 4),
        "error": round(standard_error(means), 4),
        "story": [said for said in outcome(before, search.seat, codes) if "seat" in said],
        "reasons": list(reasons),
    }


def hint(sight: Sight, budget: int = HARD) -> list[dict[str, Any]]:
    search = search_for(sight, budget, 0)
    search.weigh(0.55)
    turns = search.turns
    best = [present(search, turns[t], search.measure(t, 0.15)) for t in search.ranking[:SHOWN]]
    return sorted(best, key=lambda turn: -turn["win_chance"])
