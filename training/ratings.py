"""Measure the plain levels' ratings for a game, and write `bot/ratings.json`.

    python -m training.ratings klunker

A player meets bots of one level. So each level plays alone at a table of each other level, except
that `random` meets only `easy`. The ratings are the maximum-likelihood fit of the Plackett-Luce
model, by which the server also rates players.
"""

import argparse
import json
import math
from collections.abc import Sequence
from functools import partial
from itertools import permutations

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from bricabrac.bots.levels import EASY, EXPERT, HARD, NORMAL, RANDOM
from bricabrac.bots.ratings import PAR, file_of
from bricabrac.engine.contract import Rulebook
from bricabrac.engine.match import Match
from bricabrac.games.registry import find_game
from bricabrac.jit import Floats, Ints
from bricabrac.lab.entrants import enter, play_seeds
from bricabrac.lab.games import by_bot
from bricabrac.lab.run import Run
from bricabrac.server.players.ladder import points_per_log_odds

SEED = 2**44
RESAMPLES = 200


def ladder_of(book: Rulebook) -> list[str]:
    return [level.name for level in (RANDOM, EASY, NORMAL, HARD, EXPERT) if level.plays(book)]


def play(game: str, numbers: range) -> Ints:
    """Each game's levels from the winner down, by seed and rotation. A tie is settled by lot."""
    book = find_game(game)
    edition, levels, orders = book.edition.built_in("standard"), ladder_of(book), []
    table = Match(book, edition, edition.usual_players)
    meetings = [(0, 1), (1, 0), *permutations(range(1, len(levels)), 2)]
    for number in numbers:
        alone, others = meetings[number % len(meetings)]
        seated = np.array([alone] + [others] * (len(table.names) - 1))
        entrants = enter([levels[level] for level in seated], book)
        scores = by_bot(play_seeds(table, entrants, SEED, range(number, number + 1)).scores)
        lots = np.random.default_rng(number).random(scores.shape)
        orders.append(seated[np.argsort(-scores - lots)])
    return np.array(orders)


def fit(orders: Ints, levels: Sequence[str]) -> Floats:
    """The Plackett-Luce ratings that make these orders likeliest, with `normal` at par."""
    orders = orders.reshape(-1, players := orders.shape[-1])

    def surprise(log_odds: Floats) -> float:
        own = log_odds[orders]
        return float(sum((logsumexp(own[:, n:], 1) - own[:, n]).mean() for n in range(players)))

    found = minimize(surprise, np.zeros(len(levels))).x
    return np.asarray(
        PAR + points_per_log_odds(players) * (found - found[levels.index(NORMAL.name)])
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("game")
    parser.add_argument(
        "--seeds", type=int, default=560, help="how many seeds to play, in all rotations (560)"
    )
    args = parser.parse_args()
    book, dice, run = find_game(args.game), np.random.default_rng(SEED), Run(None, None)
    with run.batches(partial(play, book.name), args.seeds, True) as batches:
        orders, levels = np.concatenate([*batches]), ladder_of(book)
    if run.interrupted:
        raise SystemExit("Stopped. Nothing is written.")
    errors = np.std([fit(dice.choice(orders, len(orders)), levels) for _ in range(RESAMPLES)], 0)
    measured = sorted(zip(fit(orders, levels), errors, levels, strict=True))
    ratings = {level: round(rating / 10) * 10 for rating, _, level in measured}
    file_of(book).write_text(json.dumps(ratings, indent=2) + "\n", "utf-8")
    for rating, error, level in measured:
        print(f"{level}: {rating:.0f} ± {2 * error:.0f} in {math.prod(orders.shape[:2])} games")


if __name__ == "__main__":
    main()
