"""Train the network that judges the end of a round, on games of `normal` against itself.

    python training/train_network.py klunker

The seeds are from 2**41 up, which no benchmark uses.
"""

import argparse
import json

import numba
import numpy as np

from bricabrac.bots.policy import EASY, NORMAL
from bricabrac.bots.search_state import FEATURES, NEURONS, new_study
from bricabrac.bots.value import NETWORK, describe
from bricabrac.bots.weights import write_weights
from bricabrac.engine import kernel
from bricabrac.engine.kernel import WHOLE_WIN
from bricabrac.engine.match import Match
from bricabrac.games import find_game
from bricabrac.jit import Box, Floats, Ints
from bricabrac.lab.games import play_compiled

SEED = 2**41
BATCH = 512
Positions = tuple[Floats, Floats]  # features by position and seat, and each seat's share of the win


@numba.njit
def describe_rounds(state: Box, log: Ints, studies: Box, out: Floats) -> None:
    s = state[0]
    kernel.set_up(s)
    for step in log:
        before = s.round
        kernel.apply(s, (step & kernel.LINE_MASK) >> kernel.SEAT_SHIFT, step & kernel.MOVE_MASK)
        if s.round > before:
            for seat in range(s.players):
                describe(s, seat, studies[0])
                for i in range(FEATURES):
                    out[before - 1, seat, i] = studies[0].features[i]


def gather(table: Match, games: int) -> Positions:
    """A fifth of the games have an `easy` in them, so that odd positions are met too."""
    players, study = len(table.names), new_study(table.state)[0]
    features, wins = [], []
    for last, deals in ((NORMAL, range(games * 4 // 5)), (EASY, range(games, games * 6 // 5))):
        levels = [NORMAL] * (players - 1) + [last]
        for deal in deals[::BATCH]:
            played = play_compiled(table, levels, SEED, range(deal, deal + BATCH), keep_logs=True)
            shares = played.wins / WHOLE_WIN
            for game in range(0, len(played.logs), players):  # one rotation: the others are alike
                out = np.zeros((played.rounds[game] - 1, players, FEATURES), np.float32)
                describe_rounds(table.state, played.logs[game], study, out)
                features.append(out.astype(np.float16))
                wins.append(np.tile(shares[game], (len(out), 1)))
    return np.concatenate(features), np.concatenate(wins).astype(np.float32)


def loss_and_slopes(weights: list[Floats], x: Floats, wins: Floats) -> tuple[float, list[Floats]]:
    inner, bias, outer = weights
    x = x.reshape(-1, FEATURES).astype(np.float32)
    neurons = np.maximum(x @ inner + bias, 0)
    strength = (neurons @ outer).reshape(wins.shape)
    chances = np.exp(strength - strength.max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    miss = (chances - wins).ravel() / len(wins)
    back = np.outer(miss, outer) * (neurons > 0)
    loss = -float((wins * np.log(chances + 1e-9)).sum()) / len(wins)
    return loss, [x.T @ back, back.sum(axis=0), miss @ neurons]


def fit(data: list[Positions], steps: int) -> list[Floats]:
    """Adam. The first twentieth of each table's positions is held out."""
    dice = np.random.default_rng(0)
    shapes = (FEATURES, NEURONS), (NEURONS,), (NEURONS,)
    weights = [dice.normal(0, 0.15, shape).astype(np.float32) for shape in shapes]
    means, squares = ([np.zeros_like(w) for w in weights] for _ in range(2))
    for step in range(steps):
        x, wins = data[step % len(data)]
        rows = dice.integers(len(x) // 20, len(x), BATCH)
        rate = 0.004 * min(step / 500, 1 - step / steps)
        slopes = loss_and_slopes(weights, x[rows], wins[rows])[1]
        for w, slope, mean, square in zip(weights, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.002 * (slope**2 - square)
            w -= rate * (mean / (np.sqrt(square) + 1e-7) + 0.01 * w)
    for x, wins in data:
        loss = loss_and_slopes(weights, x[: len(x) // 20], wins[: len(x) // 20])[0]
        print(
            f"{wins.shape[1]} players: held-out loss {loss:.3f}, blind {np.log(wins.shape[1]):.3f}"
        )
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--games", type=int, default=40_000, help="for each edition and table size")
    parser.add_argument("--steps", type=int, default=40_000)
    args = parser.parse_args()
    book = find_game(args.game)
    data = [
        gather(Match(book, edition, players), args.games)
        for edition in map(book.edition.built_in, book.edition.built_in_names())
        for players in range(edition.min_players, edition.max_players + 1)
    ]
    path, network = book.folder / "bot" / "network.json", np.zeros(1, NETWORK)
    network["horizon"] = json.loads(path.read_text())["horizon"]
    network["inner"], network["bias"], network["outer"] = fit(data, args.steps)
    write_weights(path, network)


if __name__ == "__main__":
    main()
