"""The ways in which two turns of Fundstücke may differ. Their worths are in points."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from bricabrac.engine.effects import (
    NEXT_ROUND,
    OFTENER,
    THIS_ROUND,
    Effect,
    Role,
    Trials,
    change_in,
)
from bricabrac.engine.race import race
from bricabrac.engine.turn import Turn
from bricabrac.games.fundstuecke.coach.counters import WENT_OUT
from bricabrac.games.fundstuecke.coach.links import FundstueckePair, said
from bricabrac.games.fundstuecke.state import CAMERA, OVER, PICKS, TOKENS, State
from bricabrac.games.fundstuecke.view import FundstueckeView

TRIFLE = 0.8
GOOD_IN_STOCK = 1.5  # what a good in stock adds to later orders, beyond its own value
# What one more good brings in later rounds, and what a token that is lower by one brings. Both are
# shares of what the average order pays for a good. They come from regressing win chances in
# `standard` on a seat's points, goods and token. The kind of good hardly matters there.
LATER_GOOD, LATER_TOKEN = 0.75, 0.5


def effects(turns: Sequence[Turn[FundstueckeView]], trials: Trials) -> Iterator[Effect]:
    pair = FundstueckePair(turns, trials)
    yield from _own_orders(pair)
    yield from _stock(pair)
    for rival, threat in pair.threats().items():
        yield _rivals_score(pair, rival, threat)
    yield from _later_ties(pair)
    if pair.s.phase == PICKS:
        yield from _token(pair)
    yield from race(pair, trials.ends["phase"] == OVER, "denying")


def _own_orders(pair: FundstueckePair) -> Iterator[Effect]:
    details = []
    for order, points in pair.open_orders:
        won, move = pair.wins(pair.seat, order), f"deliver {order + 1}"
        text, links = said("order", order=order + 1, n=points), partial(pair.to_own_order, order)
        details.append(Effect(text, "orders", won, points, links=links, move=move))
        if won[1, :, THIS_ROUND].all() and won[0, :, NEXT_ROUND].mean() > 0.5:
            later = won[..., NEXT_ROUND] & ~won[..., THIS_ROUND]
            text = said("waits", order=order + 1)
            yield Effect(text, "orders", later, points, Role.DELAY, move=move)
    earned = pair.trials.ends["earned"][..., pair.seat] - pair.s.earned[pair.seat]
    yield Effect(said("orders"), "orders", earned, 1, details=details, links=pair.to_own_orders)


def _goes_on(pair: FundstueckePair) -> bool:
    """Whether the game goes on after the next round in nearly all simulations."""
    return bool((pair.trials.ends["phase"][..., NEXT_ROUND] == OVER).mean() < OFTENER)


def _paid_for_a_good(s: State) -> float:
    return float(s.points[: s.order_count].sum() / s.wants[: s.order_count].sum())


def _stock(pair: FundstueckePair) -> Iterator[Effect]:
    s, ends = pair.s, pair.trials.ends
    stock, further = ends["stocks"][..., pair.seat, :], None
    if _goes_on(pair):
        later = stock.sum(-1) * LATER_GOOD * _paid_for_a_good(s)
        further = Effect(said("for_orders"), "haul", later, 1, links=pair.to_stock)
    yield Effect(said("stock"), "haul", stock @ s.values, 1, links=pair.to_stock, further=further)
    kept, goes_on = stock[..., THIS_ROUND, :], ends["phase"][..., THIS_ROUND] != OVER
    camera = (kept[..., CAMERA] > 0) & goes_on
    yield Effect(said("camera"), "haul", camera, float(s.values[CAMERA]), Role.PROSPECT)
    worth = GOOD_IN_STOCK * float(goes_on.mean(1).min())
    yield Effect(said("goods"), "haul", kept.sum(-1), worth, Role.PROSPECT)


def _rivals_score(pair: FundstueckePair, rival: int, threat: float) -> Effect:
    details = []
    for order, points in pair.open_orders:
        text = said("rival_order", other=rival, order=order + 1, n=points)
        won, links = pair.wins(rival, order), partial(pair.to_rivals_order, rival, order)
        details.append(Effect(text, "denying", won, -points, threat=threat, links=links))
    text, links = said("rival_score", other=rival), partial(pair.to_rivals_score, rival)
    score = pair.trials.scores[..., rival]
    return Effect(text, "denying", score, -1, threat=threat, details=details, links=links)


def _later_ties(pair: FundstueckePair) -> Iterator[Effect]:
    """What the seat's token is worth in later ties, compared with having the highest token."""
    if _goes_on(pair):
        tokens = pair.trials.ends["tokens"][..., pair.seat]
        worth = (TOKENS - tokens) * LATER_TOKEN * _paid_for_a_good(pair.s)
        yield Effect(said("later_ties"), "token", worth, 1, Role.LATE_GAIN, links=pair.to_token)


def _token(pair: FundstueckePair) -> Iterator[Effect]:
    """The effect of winning or keeping a low token: the seat goes out more often next round."""
    s, seat, trials = pair.s, pair.seat, pair.trials
    token = trials.ends["tokens"][..., THIS_ROUND, seat]
    goes_out = np.diff(trials.counts[..., WENT_OUT + seat])[..., 0] > 0
    changes = {
        "token_won": change_in(token < s.tokens[seat]),
        "token_kept": -change_in(token > s.tokens[seat]),
    }
    name = max(changes, key=changes.__getitem__)
    if changes[name] > OFTENER:
        worth = float(s.points[: s.order_count].mean())
        yield Effect(said(name), "token", goes_out, worth, Role.PROSPECT)
