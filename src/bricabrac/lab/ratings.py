"""Ratings on the Elo scale from duels, by Bradley and Terry's model."""

import math
from collections.abc import Sequence

import numpy as np

from bricabrac.jit import Floats

ELO = 400 / math.log(10)
# Games that each side of each pair is taken to have won, so that a clean sweep has a finite rating.
BENEFIT = 0.5


def rate(pairs: Sequence[tuple[int, int]], wins: Floats, games: int) -> tuple[Floats, Floats]:
    """Each bot's rating and its standard error. `wins` has each pair's first bot's, by seed.

    Only differences between ratings mean anything. The rating 0 is a weighted mean, in which a bot
    counts by how exactly it is measured. So a bot that never wins does not widen the others'
    errors.
    """
    bots, seeds = 1 + max(map(max, pairs)), len(wins)
    sides = np.array([np.eye(bots)[a] - np.eye(bots)[b] for a, b in pairs])
    won, played = wins.sum(axis=0).clip(0, seeds * games) + BENEFIT, seeds * games + 2 * BENEFIT
    ratings = np.zeros(bots)
    for _ in range(200):  # Newton's method, in short steps
        odds = 1 / (1 + np.exp(-sides @ ratings))
        information = sides.T * (played * odds * (1 - odds)) @ sides
        inverse = np.linalg.pinv(information, hermitian=True, rcond=1e-12)
        step = inverse @ sides.T @ (won - played * odds)
        ratings += step / max(1, abs(step).max())
        if abs(step).max() < 1e-10:
            break
    # The errors come from how the seeds vary, since the games of one seed are alike.
    by_seed = (wins - wins.mean(axis=0)) @ sides
    spread = by_seed.T @ by_seed * seeds / max(seeds - 1, 1)
    spread += sides.T * (BENEFIT * (odds**2 + (1 - odds) ** 2)) @ sides
    centring = np.eye(bots) - np.diag(information) / np.trace(information)
    covariance = centring @ inverse @ spread @ inverse @ centring.T
    return ELO * centring @ ratings, ELO * np.sqrt(np.diag(covariance))
