"""Tune a game's heuristic by self-play, with the cross-entropy method.

    python training/tune.py klunker

The rivals are the present generation, and the steps shrink: against older rivals, or with long
steps, mixed picks chase each other in circles. The seeds are from 2**40 up, which no benchmark
uses. Train the network again afterwards.
"""

import argparse
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from bricabrac.bots.arena import new_arena
from bricabrac.bots.levels import NORMAL, RANDOM, Level
from bricabrac.bots.weights import weights_of, write_weights
from bricabrac.engine.kernel import WHOLE_WIN
from bricabrac.engine.match import Match
from bricabrac.games.registry import find_game
from bricabrac.jit import Floats
from bricabrac.lab.games import by_bot, play_compiled

POPULATION, ELITE = 48, 12
SPREAD = 0.25
FIRST_SEED = 2**40
SHRINK = 0.995  # toward zero, so that weights which do not matter stay small

Fixture = tuple[Match, Level, Floats, int]  # a table, the rivals' level and weights, and deals


def win_rate(fixtures: list[Fixture], seed: int, weights: Floats) -> float:
    """In multiples of par."""
    total = 0.0
    for table, level, rivals, deals in fixtures:
        arena = new_arena(table, [NORMAL] + [level] * len(rivals))
        dtype = weights_of(table.book).dtype
        arena.players["weights"] = np.vstack([weights, rivals]).view(dtype).ravel()
        played = play_compiled(arena, seed, range(deals))
        total += by_bot(played.wins)[:, 0].sum() / WHOLE_WIN
    return total / sum(deals for *_, deals in fixtures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--generations", type=int, default=70)
    parser.add_argument("--deals", type=int, default=50)
    parser.add_argument("--out", type=Path, help="instead of the game's own file")
    args = parser.parse_args()
    book, dice = find_game(args.game), np.random.default_rng(0)
    standard, other = map(book.edition.built_in, book.edition.built_in_names())
    tables = [
        (standard, 4, 3),
        (other, 4, 2),
        (standard, 3, 1),
        (standard, standard.max_players, 1),
    ]
    start = weights_of(book).view(np.float64)
    history = [start.copy()]
    with ThreadPoolExecutor() as pool:
        for generation in range(args.generations):
            now, left = history[-1], 1 - generation / args.generations
            fixtures: list[Fixture] = [
                (Match(book, edition, n), NORMAL, np.array([now] * (n - 1)), share * args.deals)
                for edition, n, share in tables
            ]
            fixtures.append((fixtures[0][0], RANDOM, fixtures[0][2], args.deals))
            noise = dice.normal(0, SPREAD, (POPULATION // 2, len(start)))
            people = now + np.vstack([noise, -noise])
            rates = list(pool.map(partial(win_rate, fixtures, FIRST_SEED + generation), people))
            best = SHRINK * people[np.argsort(rates)[-ELITE:]].mean(axis=0)
            history.append(now + (0.3 + 0.7 * left) * (best - now))
            if generation % 10 == 9:
                against_start = [(fixtures[0][0], NORMAL, np.array([start] * 3), 2000)]
                rate = win_rate(against_start, FIRST_SEED - 1, history[-1]) / 4
                print(f"generation {generation + 1}: {rate:.1%} against three of the first")
    tuned = np.mean(history[-10:], axis=0).view(weights_of(book).dtype)
    write_weights(args.out or book.folder / "bot" / "weights.json", tuned)


if __name__ == "__main__":
    main()
