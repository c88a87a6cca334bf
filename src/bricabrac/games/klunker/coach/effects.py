"""The ways in which two turns of Klunker may differ. Their worths are in money."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from bricabrac.engine.effects import THIS_ROUND, Effect, Role, Trials, change_in
from bricabrac.engine.race import race
from bricabrac.engine.turn import Turn
from bricabrac.games.klunker.coach.counters import PAID, SETS
from bricabrac.games.klunker.coach.links import KlunkerPair, kinds_of, said
from bricabrac.games.klunker.state import KINDS, OVER, RATES, WINDOW_PRICE
from bricabrac.games.klunker.view import KlunkerView
from bricabrac.jit import Ints

TRIFLE = 0.2
KIND_IN_SAFE, CARD_IN_SAFE, FRESH_CARD = 0.3, 0.1, 0.3


def effects(turns: Sequence[Turn[KlunkerView]], trials: Trials) -> Iterator[Effect]:
    pair = KlunkerPair(turns, trials)
    yield _own_sets(pair)
    yield from _trade(pair)
    for rival, threat in pair.threats().items():
        yield _rivals_sets(pair, rival, threat)
    yield from _prospects(pair)
    yield from race(pair, trials.ends["phase"] == OVER, "ending")


def _cashed(pair: KlunkerPair, seat: int) -> Iterator[tuple[int, Ints, int]]:
    """Yield each kind that the seat ever cashes, in which simulations, and its usual pay."""
    for kind in range(KINDS):
        paid, sets = (pair.by_kind(counter, seat)[..., kind] for counter in (PAID, SETS))
        if (cashed := sets > 0).any():
            yield kind, cashed, int(np.bincount(paid[cashed] // sets[cashed]).argmax())


def _own_sets(pair: KlunkerPair) -> Effect:
    details = []
    for kind, cashed, pays in _cashed(pair, pair.seat):
        text, links = said("set", kinds=kinds_of(kind), n=pays), partial(pair.to_own_set, kind)
        details.append(Effect(text, "sets", cashed, pays, links=links))
    paid = pair.by_kind(PAID, pair.seat).sum(-1)
    return Effect(said("sets"), "sets", paid, 1, details=details, links=pair.to_own_sets)


def _trade(pair: KlunkerPair) -> Iterator[Effect]:
    sold = sum(pair.bought(rival, pair.seat) for rival in pair.rivals)
    bought = sum(pair.bought(pair.seat, rival) for rival in pair.rivals)
    for total, one, windows, sign in (("sales", "sold", sold, 1), ("costs", "bought", bought, -1)):
        money = WINDOW_PRICE * np.asarray(windows)
        once = Effect(said(one, n=WINDOW_PRICE), "trade", money > 0, sign * WINDOW_PRICE)
        yield Effect(said(total), "trade", money, sign, details=[once])


def _rivals_sets(pair: KlunkerPair, rival: int, threat: float) -> Effect:
    details = []
    for kind, cashed, pays in _cashed(pair, rival):
        text = said("rival_set", other=rival, kinds=kinds_of(kind), n=pays)
        links = partial(pair.to_rivals_set, rival, kind)
        details.append(Effect(text, "denying", cashed, -pays, threat=threat, links=links))
    text, paid = said("rival_sets", other=rival), pair.by_kind(PAID, rival).sum(-1)
    links = partial(pair.to_rivals_set, rival, None)
    return Effect(text, "denying", paid, -1, threat=threat, details=details, links=links)


def _prospects(pair: KlunkerPair) -> Iterator[Effect]:
    """What the turn leaves for later rounds, weighted by the chance that the game goes on."""
    ends, seat = pair.trials.ends[..., THIS_ROUND], pair.seat
    ended = ends["phase"] == OVER
    going_on = float(1 - ended.mean(1).max())
    kinds = (ends["safes"][..., seat, :] > 0).sum(-1)
    if kinds[0].mean() < RATES:  # with more kinds, a set pays the least anyway
        yield Effect(said("kinds"), "tidy", kinds, -KIND_IN_SAFE * going_on, Role.PROSPECT)
    fresh = (pair.s.hand_size - ends["hand_sizes"][..., seat]) * ~ended
    yield Effect(said("fresh"), "cards", fresh, FRESH_CARD * going_on, Role.PROSPECT)
    for kind in range(KINDS):
        held, paid = pair.held(kind), pair.by_kind(PAID, seat)[..., -1, kind]
        worth = max(0, CARD_IN_SAFE + change_in(paid) / max(1, change_in(held.values)))
        if held.values[0, 0] > 1 or "window" in held.said:  # a lone card leads nowhere yet
            yield held._replace(worth=held.worth * worth * going_on, role=Role.PROSPECT)
