"""Draws that are alike at every table with the same deal, as far as the moves allow."""

import math
from collections import Counter
from collections.abc import Mapping

from bricabrac.engine.match import Draws, Match
from bricabrac.engine.steps import CHANCE
from bricabrac.server.keys import derive
from bricabrac.server.tables.entries import Deal


def number_of(deal_seed: str, *facts: object) -> int:
    """A number below 2 ** 52 that follows from the facts. Without the seed, it looks random."""
    return int(derive(deal_seed, *facts)[:13], 16)


def draws_in(match: Match) -> tuple[str, ...]:
    return tuple(match.moves_of(CHANCE))


def settle(match: Match, deal: Deal | None, draws: Draws) -> None:
    """Make the draws that are due: the deal's if there is a deal, and otherwise from `draws`.

    A deal counts each kind of draw separately. So in Fundstücke, drawing one more good does not
    change the next order.
    """
    if deal is None:
        return match.settle(draws)
    texts = match.book.texts
    made = Counter(map(_kind, draws_in(match))) if match.awaits_chance else Counter()
    while match.awaits_chance:
        odds = {texts[code]: chance for code, chance in match.draws().items() if chance}
        kind = _kind(next(iter(odds)))
        match.step(CHANCE, match.book.notation.codes[_choose(deal, kind, made[kind], odds)])
        made[kind] += 1
    return None


def _kind(draw: str) -> str:
    return draw.partition(" ")[0]


def _choose(deal: Deal, kind: str, index: int, odds: Mapping[str, float]) -> str:
    """A deal's draw number `index` of this kind. A challenge repeats its source's draw if it can.

    Otherwise each possible draw gets an exponential waiting time from the seed, and the shortest
    wins. That is a fair draw, and a small change in the odds seldom changes the winner.
    """
    given = [draw for draw in deal.draws if _kind(draw) == kind][index : index + 1]
    if given and given[0] in odds:
        return given[0]

    def time_of(draw: str) -> float:
        return -math.log((number_of(deal.seed, index, draw) + 0.5) / 2**52) / odds[draw]

    return min(odds, key=time_of)
