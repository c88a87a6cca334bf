"""The ways in which two turns of Fundstücke may differ. Their worths are rough, and in points."""

from collections.abc import Iterator

import numpy as np

from bricabrac.engine.effects import THIS_ROUND, Effect, Trials, close_finish, threats
from bricabrac.engine.scratch import MAX_SEATS
from bricabrac.games.fundstuecke.coach.counters import BEATEN, FETCHED, LOOT, LOST, WENT_OUT
from bricabrac.games.fundstuecke.rules import score
from bricabrac.games.fundstuecke.state import CAMERA, GOOD_NAMES, GOODS, OVER, PICKS, State
from bricabrac.jit import Box, Ints, unpack
from bricabrac.text.phrases import Phrase, phrase

RIVAL_BEATEN = 1 / 5  # in a tie, as a share of what an order pays
MARGIN = 0.5  # the share of an order's points that its goods were not worth anyway


def effects(known: Box, seat: int, trials: Trials) -> Iterator[Effect]:
    s: State = unpack(known)
    yield _own_orders(s, seat, trials)
    yield _haul(s, seat, trials.counts)
    yield _losses(s, seat, trials.counts)
    for rival, threat in threats(trials, seat, s.players).items():
        yield _rivals_gain(known, seat, rival, threat, trials)
    yield _token(s, seat, trials)
    yield from close_finish(trials, seat, s.players, trials.ends["phase"] == OVER)


def _said(effect: str, **facts: object) -> Phrase:
    return phrase(f"fundstuecke.effect.{effect}", **facts)


def _by_good(counts: Ints, counter: int, seat: int) -> Ints:
    return counts[..., counter + seat * GOODS :][..., :GOODS]


def _deliveries(
    s: State, seat: int, trials: Trials
) -> Iterator[tuple[dict[str, int], Ints, float]]:
    """Each order that is open now: its facts, whether the seat wins it, and what that gains."""
    for order in s.open_orders[: s.open_count].tolist():
        points, won = int(s.points[order]), trials.ends["holders"][..., order] == seat
        yield {"order": order + 1, "points": points}, won, MARGIN * points


def _own_orders(s: State, seat: int, trials: Trials) -> Effect:
    details = [
        Effect(_said("order", **order), "orders", won, gain)
        for order, won, gain in _deliveries(s, seat, trials)
    ]
    earned = trials.ends["earned"][..., seat] - s.earned[seat]
    return Effect(_said("orders"), "orders", earned, MARGIN, details=details)


def _haul(s: State, seat: int, counts: Ints) -> Effect:
    fetched = _by_good(counts, FETCHED, seat)
    value, went_out = fetched @ s.values, counts[..., THIS_ROUND, WENT_OUT + seat] > 0
    a_night = float(value[..., THIS_ROUND].sum() / max(went_out.sum(), 1))
    beaten = counts[..., THIS_ROUND, BEATEN + seat * MAX_SEATS :] > 0
    ties = [
        Effect(_said("beaten", other=rival), "ties", beaten[..., rival], -a_night)
        for rival in range(s.players)
        if rival != seat
    ]
    details = [
        Effect(_said("goes_out"), "ties", went_out, a_night, details=ties),
        Effect(_said("camera"), "haul", fetched[..., CAMERA] > 0, float(s.values[CAMERA])),
    ]
    return Effect(_said("haul"), "haul", value, 1, details=details)


def _losses(s: State, seat: int, counts: Ints) -> Effect:
    lost = _by_good(counts, LOST, seat)
    details = [
        Effect(_said("lost", kinds=phrase(f"item.{name}", n=2)), "thief", lost[..., good], -value)
        for good, (name, value) in enumerate(zip(GOOD_NAMES, s.values.tolist(), strict=True))
    ]
    return Effect(_said("losses"), "thief", lost @ s.values, -1, details=details)


def _rivals_gain(known: Box, seat: int, rival: int, threat: float, trials: Trials) -> Effect:
    s: State = unpack(known)
    counts, gain = trials.counts, trials.scores[..., rival] - score(known[0], rival)
    home = (counts[..., THIS_ROUND, WENT_OUT + rival] == 0) & (s.phase == PICKS)
    now = gain[..., THIS_ROUND]
    a_night = float(now[~home].mean() - now[home].mean()) if 0 < home.mean() < 1 else 0.0
    loot = counts[..., LOOT + seat * MAX_SEATS + rival]
    details = [
        *(
            Effect(_said("rival_order", other=rival, **order), "denying", won, -threat * worth)
            for order, won, worth in _deliveries(s, rival, trials)
        ),
        Effect(_said("sent_home", other=rival), "denying", home, threat * a_night),
        Effect(_said("loot", other=rival), "denying", loot, threat),
    ]
    return Effect(_said("rival_score", other=rival), "denying", gain, -threat, details=details)


def _token(s: State, seat: int, trials: Trials) -> Effect:
    ends = trials.ends[..., THIS_ROUND]
    tokens = ends["tokens"][..., : s.players]
    beaten = (tokens > tokens[..., seat, np.newaxis]).sum(-1)
    lasts = (s.phase == PICKS) * float((ends["phase"] != OVER).mean())
    worth = lasts * RIVAL_BEATEN * float(s.points[: s.order_count].mean()) * 3 / (s.players - 1)
    gained = beaten - (s.tokens[: s.players] > s.tokens[seat]).sum()
    details = [
        Effect(_said(name), "token", swapped, worth * float(gained[swapped].mean()))
        for name, swapped in (("token_won", gained > 0), ("token_spent", gained < 0))
        if swapped.any()
    ]
    return Effect(_said("token"), "token", beaten, worth, details=details)
