"""Remarks on one pick in Fundstücke: its odds of going out, and an order that is ready."""

from collections.abc import Iterator, Sequence

from bricabrac.engine.effects import THIS_ROUND, Trials, in_percent
from bricabrac.games.fundstuecke import rules
from bricabrac.games.fundstuecke.coach.counters import WENT_OUT
from bricabrac.games.fundstuecke.state import PICKS, State
from bricabrac.jit import Box, unpack
from bricabrac.text.phrases import Phrase, phrase


def remarks(known: Box, seat: int, _moves: Sequence[int], trials: Trials) -> Iterator[Phrase]:
    s: State = unpack(known)
    if s.phase != PICKS:
        return
    if any(rules.wins_tie(known[0], other, seat) for other in range(s.players)):
        went_out = float(trials.counts[:, THIS_ROUND, WENT_OUT + seat].mean())
        key = "fundstuecke.remark.goes_out" if went_out < 1 else "fundstuecke.remark.nearly_sure"
        yield phrase(key, percent=in_percent(went_out))
    else:
        yield phrase("fundstuecke.remark.wins_ties")
    orders = s.open_orders[: s.open_count].tolist()
    if ready := [order for order in orders if not rules.goods_lacking(known[0], seat, order)]:
        order = max(ready, key=s.points.__getitem__)
        yield phrase("fundstuecke.remark.ready", order=order + 1)
