"""The ways in which two turns of Klunker may differ. Their worths are rough, and in money."""

from collections.abc import Iterator

import numpy as np

from bricabrac.engine.effects import THIS_ROUND, Effect, Role, Trials, close_finish, threats
from bricabrac.engine.scratch import MAX_SEATS
from bricabrac.games.klunker.coach.counters import BOUGHT, BUYING_TURNS, PAID, PAID_BY_WINDOW, SETS
from bricabrac.games.klunker.state import (
    KIND_NAMES,
    KINDS,
    OVER,
    SAFES,
    SET_SIZE,
    WINDOW_PRICE,
    State,
)
from bricabrac.jit import Box, Ints, unpack
from bricabrac.text.phrases import Phrase, phrase

BUYING_TURN, KIND_IN_SAFE, CARD_IN_SAFE, FRESH_CARD = 0.7, 0.3, 0.25, 0.3
WHOLE_CHANCE = 10  # what it is worth to be sure of the win


def effects(known: Box, seat: int, trials: Trials) -> Iterator[Effect]:
    s: State = unpack(known)
    counts, danger = trials.counts, threats(trials, seat, s.players)
    yield _own_sets(s, counts, seat)
    for rival, threat in danger.items():
        yield _rivals_sets(s, counts, seat, rival, threat)
    together = sum(counts[..., PAID + rival] for rival in danger)
    if len(danger) > 1:
        yield Effect(_said("rivals_sets"), "denying", np.asarray(together), -0.8 / len(danger))
    price = WINDOW_PRICE * (1 + 1 / len(danger))  # a rival is on the other side of it
    sold = sum(counts[..., BOUGHT + rival * MAX_SEATS + seat] for rival in danger)
    bought = sum(counts[..., BOUGHT + seat * MAX_SEATS + rival] for rival in danger)
    yield Effect(_said("sold"), "trade", np.asarray(sold)[..., THIS_ROUND] > 0, price)
    yield Effect(_said("bought"), "trade", np.asarray(bought)[..., THIS_ROUND] > 0, -price)
    turns = counts[..., THIS_ROUND, BUYING_TURNS + seat] > 0
    yield Effect(_said("buying_turn"), "queue", turns, BUYING_TURN)
    for seller in range(s.players if s.phase == SAFES else 0):
        said = _said("own_window") if seller == seat else _said("window", other=seller)
        reached = counts[..., THIS_ROUND, BOUGHT + seat * MAX_SEATS + seller] > 0
        yield Effect(said, "queue", reached, BUYING_TURN, role=Role.MEANS)
    yield from _prospects(s, seat, trials)
    yield from close_finish(trials, seat, s.players, trials.ends["phase"] == OVER)


def _said(effect: str, **facts: object) -> Phrase:
    return phrase(f"klunker.effect.{effect}", **facts)


def _sets(counts: Ints, seat: int) -> Ints:
    return counts[..., SETS + seat * KINDS :][..., :KINDS]


def _usual_rate(counts: Ints, seat: int) -> float:
    return float(counts[..., PAID + seat].sum() / max(_sets(counts, seat).sum(), 1))


def _by_kind(s: State, counts: Ints, seat: int) -> list[tuple[Phrase, Ints, float]]:
    """Each kind, whether the seat cashes a set of it, and what that pays. The dearest is first."""
    sets, usual = _sets(counts, seat), _usual_rate(counts, seat)
    pays = np.where(s.full_price, s.payouts[0], usual).tolist()
    kinds = [
        (phrase(f"item.{name}", n=2), sets[..., kind] > 0, pays[kind])
        for kind, name in enumerate(KIND_NAMES)
    ]
    return sorted(kinds, key=lambda each: -each[2])


def _own_sets(s: State, counts: Ints, seat: int) -> Effect:
    paid = counts[..., PAID + seat]
    details = [Effect(_said("rate"), "tidy", paid, 1, per=_sets(counts, seat).sum(-1))]
    for kinds, cashed, pays in _by_kind(s, counts, seat):
        details.append(Effect(_said("set", kinds=kinds), "sets", cashed, pays))
    return Effect(_said("sets"), "sets", paid, 1, details=details)


def _rivals_sets(s: State, counts: Ints, seat: int, rival: int, threat: float) -> Effect:
    gifts, rate = counts[..., PAID_BY_WINDOW + rival * MAX_SEATS + seat], _usual_rate(counts, rival)
    details = [Effect(_said("gift", other=rival), "denying", gifts > 0, -rate * threat)]
    for kinds, cashed, pays in _by_kind(s, counts, rival):
        said = _said("rival_set", other=rival, kinds=kinds)
        details.append(Effect(said, "denying", cashed, -pays * threat))
    paid = counts[..., PAID + rival]
    return Effect(_said("rival_sets", other=rival), "denying", paid, -threat, details=details)


def _prospects(s: State, seat: int, trials: Trials) -> Iterator[Effect]:
    """What is left for later rounds, as far as there are any."""
    ended = trials.ends["phase"][..., THIS_ROUND] == OVER
    going_on = float(1 - ended.mean(1).max())
    safes, hands = trials.ends["safes"][..., seat, :], trials.ends["hand_sizes"][..., seat]
    kinds = (safes[..., THIS_ROUND, :] > 0).sum(-1)
    yield Effect(_said("kinds"), "tidy", kinds, -KIND_IN_SAFE * going_on)
    fresh = (s.hand_size - hands[..., THIS_ROUND]) * ~ended
    yield Effect(_said("fresh"), "cards", fresh, FRESH_CARD * going_on)
    cashed = SET_SIZE * _sets(trials.counts, seat).sum(-1)
    stored = safes.sum(-1) + cashed - s.safes[seat].sum()
    yield Effect(_said("stored"), "cards", stored, CARD_IN_SAFE * going_on)
    chances = trials.chances[..., seat]
    if 0 < ended.mean() < 1:
        gain = float(chances[ended].mean() - chances[~ended].mean())
        said = _said("timely_end" if gain > 0 else "early_end")
        yield Effect(said, "ending", ended, WHOLE_CHANCE * gain)
