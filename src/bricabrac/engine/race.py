"""The effects that every game has: on the scores as a whole, and on the end."""

from collections.abc import Iterator

import numpy as np

from bricabrac.engine.effects import (
    NEXT_ROUND,
    THIS_ROUND,
    Effect,
    Role,
    Trials,
    certain,
    change_in,
)
from bricabrac.engine.pair import Pair
from bricabrac.jit import Floats
from bricabrac.text.phrases import Phrase, phrase

MADE_UP = 0.75  # a seat has caught up once it has won back this share of what it gave up
TIMING = 0.6  # the rough worth, in win chance, of the game ending when that suits the seat
LAST_ROUND = 0.8  # this round is called the last if the game ends in it with more than these odds

Result = tuple[str, dict[str, object], Floats, float]  # an effect's name, facts, values and worth


def _said(effect: str, **facts: object) -> Phrase:
    return phrase(f"why.effect.{effect}", **facts)


def race(pair: Pair, over: Floats, theme: str) -> Iterator[Effect]:
    """The effects on scores and the end. `over` says whether the game has ended, by horizon."""
    turns, trials, seat = pair.turns, pair.trials, pair.seat
    if not turns[0].is_sealed:
        at_once = certain(trials, [turn.after.scores[seat] for turn in turns])
        if change_in(trials.scores[..., NEXT_ROUND, seat]) > (1 - MADE_UP) * change_in(at_once):
            yield Effect(_said("made_up"), theme, at_once, -1, Role.DELAY)
    results = (*_finishes(pair, over), *_ends(trials, seat, over))
    for name, facts, values, worth in results:
        yield Effect(_said(name, **facts), theme, values, worth, Role.RESULT)


def _finishes(pair: Pair, over: Floats) -> Iterator[Result]:
    players, is_last = len(pair.rivals) + 1, over[..., THIS_ROUND].mean() > LAST_ROUND
    horizon, when = (THIS_ROUND, "why.now") if is_last else (NEXT_ROUND, "why.soon")
    scores, facts = pair.trials.scores[..., horizon, :players], {"when": phrase(when)}
    on_top = np.logical_and(over[..., [horizon]], scores == scores.max(-1, keepdims=True))
    won = on_top[..., pair.seat]
    yield "alone", {**facts}, won & (on_top.sum(-1) == 1), 1
    for rival in pair.rivals:
        yield "shared", {**facts, "other": rival}, on_top[..., rival] & won, 0.5
        beaten = on_top[..., rival] & ~won
        # Escaping this rival is no gain if the seat mostly loses to another rival instead.
        if change_in(on_top.any(-1) & ~won) <= change_in(beaten) / 2:
            yield "beaten", {**facts, "other": rival}, beaten, -0.5


def _ends(trials: Trials, seat: int, over: Floats) -> Iterator[Result]:
    """The better turn hastens an end that the seat mostly wins, or delays one that it loses."""
    better, worse = trials.chances[..., seat]
    for ended, name in zip(np.moveaxis(over, -1, 0), ("ends_now", "ends_soon"), strict=True):
        sooner = change_in(ended)
        if sooner > 0 and better[ended[0]].mean() > max(0.5, worse.mean()):
            yield name, {}, ended, TIMING
        elif sooner < 0 and worse[ended[1]].mean() < min(0.5, better.mean()):
            yield name, {}, ended, -TIMING
