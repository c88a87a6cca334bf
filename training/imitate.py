"""Fit a game's heuristic to the moves of `expert`'s policy.

    python -m training.imitate klunker

The seeds are from 2**43 up, which no benchmark uses. Run `training/tune.py` afterwards.
"""

import argparse
from pathlib import Path
from typing import NamedTuple

import numba
import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from bricabrac.bots.arena import Arena
from bricabrac.bots.expert.networks import rate_moves
from bricabrac.bots.levels import NORMAL, parse_level
from bricabrac.bots.policy import game_bot
from bricabrac.bots.weights import weights_of, write_weights
from bricabrac.engine.kernel import rules
from bricabrac.engine.match import Match
from bricabrac.engine.scratch import new_scratch
from bricabrac.engine.steps import CHANCE, seat_and_move
from bricabrac.games.registry import find_game
from bricabrac.jit import Box, Floats, Ints, Records
from bricabrac.lab.games import play_compiled

SEED = 2**43
WIDTH = 8  # choices among more moves than this are left out
NUDGE = 0.01
NEVER = -1e4
# Factors that turn ratings into log odds. The heuristic draws a sealed move by its ratings, and
# otherwise plays the best-rated move.
SEALED_SHARPNESS, OPEN_SHARPNESS = 1.0, 2.0
# A pull toward the present weights, so that a weight stays put if the moves say little about it.
PULL = 1e-4


class Lessons(NamedTuple):
    """Both arrays are by choice, and then by move."""

    taught: Floats  # the policy's log odds
    ratings: Floats  # the heuristic's log odds. A third axis has one for each set of weights


@numba.njit
def compare(
    states: Records, log: Ints, scratches: Box, networks: Box, trials: Records, out: Lessons
) -> int:
    s, known, scratch, count = states[0], states[1], scratches[0], 0
    rules.set_up(s)
    for step in log:
        seat, move = seat_and_move(step)
        if seat != CHANCE:
            rules.observe(s, seat, known)
            rules.list_moves(known, seat, scratch)
            if 1 < scratch.count <= WIDTH:
                sharpness = SEALED_SHARPNESS if rules.is_sealed(s) else OPEN_SHARPNESS
                rate_moves(known, seat, scratch, networks[0])
                for i in range(scratch.count):
                    out.taught[count, i] = scratch.weights[i]
                for trial in range(len(trials)):
                    game_bot.rate_moves(known, seat, scratch, trials[trial])
                    for i in range(scratch.count):
                        out.ratings[count, i, trial] = sharpness * scratch.weights[i]
                count += 1
        rules.apply(s, seat, move)
    return count


def gather(table: Match, seeds: int, weights: Floats) -> Lessons:
    """Lessons from games between the policy and one `normal`.

    `normal` takes part so that the lessons include the positions that its own play leads to.
    """
    levels = [parse_level("expert:1")] * (len(table.names) - 1) + [NORMAL]
    arena, states, parts = Arena(table, levels), np.repeat(table.state, 2), []
    nudged = np.vstack([weights, weights + NUDGE * np.eye(len(weights))])
    trials = nudged.view(weights_of(table.book).dtype).ravel()
    for log in play_compiled(arena, SEED, range(seeds), keep_logs=True).logs:
        shape = len(log), WIDTH
        out = Lessons(np.full(shape, NEVER, "f4"), np.full((*shape, len(trials)), NEVER, "f4"))
        count = compare(states, log, new_scratch(0), arena.networks, trials, out)
        parts.append([array[:count].copy() for array in out])
    return Lessons(*map(np.concatenate, zip(*parts, strict=True)))


def fit(lessons: Lessons) -> Floats:
    """The change of weights that makes the policy's moves likeliest, if ratings are linear."""
    wanted, now = softmax(lessons.taught, axis=1), lessons.ratings[..., 0].ravel()
    slopes = (lessons.ratings[..., 1:].reshape(len(now), -1) - now[:, None]) / NUDGE

    def loss(change: Floats) -> tuple[float, Floats]:
        odds = log_softmax((now + slopes @ change.astype("f4")).reshape(-1, WIDTH), axis=1)
        misses = -(wanted * odds).sum(dtype="f8") / len(wanted)
        slope = (np.exp(odds) - wanted).ravel() @ slopes / len(wanted)
        return misses + PULL * change @ change, slope + 2 * PULL * change

    start = np.zeros(slopes.shape[1])
    found = minimize(loss, start, jac=True, method="L-BFGS-B")
    print(f"{len(wanted):,} choices: cross-entropy {loss(start)[0]:.3f}, then {found.fun:.3f}")
    return np.asarray(found.x)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument(
        "--seeds", type=int, default=30, help="seeds for each edition and table size"
    )
    parser.add_argument("--out", type=Path, help="write here, not to the game's own file")
    args = parser.parse_args()
    book = find_game(args.game)
    weights = weights_of(book).view(np.float64)
    parts = [
        gather(Match(book, edition, players), args.seeds * (3 if players == 4 else 1), weights)
        for edition in map(book.edition.built_in, book.edition.built_in_names())
        for players in range(edition.min_players, edition.max_players + 1)
    ]
    fitted = weights + fit(Lessons(*map(np.concatenate, zip(*parts, strict=True))))
    out = args.out or book.folder / "bot" / "weights.json"
    write_weights(out, fitted.view(weights_of(book).dtype))


if __name__ == "__main__":
    main()
