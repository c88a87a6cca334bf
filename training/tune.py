"""Tune a game's heuristic by self-play, with the cross-entropy method.

    python training/tune.py klunker

The opponents are mostly the present generation, and the steps shrink over time. Against older
opponents alone, or with long steps, the mixes of picks chase each other in circles. The seeds are
from 2**40 up, which no benchmark uses. Run `training/train_network.py` afterwards.
"""

import argparse
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from bricabrac.bots.arena import Arena
from bricabrac.bots.levels import NORMAL, RANDOM, Level
from bricabrac.bots.weights import read_weights, weights_of, write_weights
from bricabrac.engine.kernel import WHOLE_WIN
from bricabrac.engine.match import Match
from bricabrac.engine.measures import COUNTERS, tally_log
from bricabrac.games.registry import find_game
from bricabrac.jit import Floats
from bricabrac.lab.games import Played, by_bot, play_compiled

POPULATION, ELITE = 48, 12
SPREAD = 0.2
FIRST_SEED = 2**40
SHRINK = 0.998  # toward zero, so that weights which do not matter stay small
# A bot that is tuned for wins alone is dull company. So MANNERS names rows of the lab's report,
# with the figure that a table of four should show there. FIXED has weights that are not tuned.
MANNERS = {
    "klunker": {("Purchases", "from a rival"): 4.3},
    "fundstuecke": {("Picks", "vehicle 4"): 0.33},
}
FIXED = {"show_overflow": -0.8}

Fixture = tuple[Match, Level, Floats, int]  # a table, the opponents' level and weights, and seeds


def play(fixture: Fixture, seed: int, weights: Floats, keep_logs: bool = False) -> Played:
    table, level, opponents, seeds = fixture
    others = len(table.names) - 1
    arena = Arena(table, [NORMAL] + [level] * others)
    dtype = weights_of(table.book).dtype
    arena.weights = np.vstack([weights, *[opponents] * others]).view(dtype).ravel()
    return play_compiled(arena, seed, range(seeds), keep_logs)


def win_rate(fixtures: list[Fixture], seed: int, weights: Floats) -> float:
    """How often these weights win in the fixtures, in multiples of par."""
    wins = sum(by_bot(play(fixture, seed, weights).wins)[:, 0].sum() for fixture in fixtures)
    return float(wins / WHOLE_WIN / sum(seeds for *_, seeds in fixtures))


def rudeness(table: Match, seeds: int, seed: int, weights: Floats) -> float:
    """By what fraction a table misses the figures in `MANNERS`, if all seats have these weights."""
    manners, lab = MANNERS.get(table.book.name), table.book.lab
    if not (manners and lab):
        return 0
    logs = play((table, NORMAL, weights, seeds), seed, weights, keep_logs=True).logs
    counts, states = np.zeros((len(logs), COUNTERS), np.int64), np.repeat(table.state, 2)
    for log, row in zip(logs, counts, strict=True):
        tally_log(states, log, row)
    totals = counts.sum(axis=0)
    return sum(
        abs(totals[above] / totals[below] / manners[topic.title, label] - 1)
        for topic in lab.topics(table.edition)
        for label, above, below, _ in topic.ratios
        if (topic.title, label) in manners
    )


def merit(fixtures: list[Fixture], seed: int, weights: Floats) -> float:
    table, *_, seeds = fixtures[0]
    return win_rate(fixtures, seed, weights) - 0.5 * rudeness(table, seeds // 2, seed, weights)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--generations", type=int, default=70)
    parser.add_argument("--seeds", type=int, default=40)
    parser.add_argument("--opponent", type=Path, help="more weights to beat (the starting weights)")
    parser.add_argument("--out", type=Path, help="write here, not to the game's own file")
    args = parser.parse_args()
    book, dice = find_game(args.game), np.random.default_rng(0)
    standard, other = map(book.edition.built_in, book.edition.built_in_names())
    usual, dtype = Match(book, standard, 4), weights_of(book).dtype
    tables = [
        (usual, 3),
        (Match(book, other, 4), 2),
        (Match(book, standard, 3), 1),
        (Match(book, standard, standard.max_players), 1),
    ]
    start = weights_of(book).copy()
    opponent = (read_weights(args.opponent, dtype) if args.opponent else start.copy()).view(
        np.float64
    )
    fixed = np.zeros(1, dtype)
    for name in FIXED.keys() & set(dtype.names or ()):
        start[name], fixed[name] = FIXED[name], True
    free, history = fixed.view(np.float64) == 0, [start.view(np.float64)]
    with ThreadPoolExecutor() as pool:
        for generation in range(args.generations):
            now, left = history[-1], 1 - generation / args.generations
            fixtures: list[Fixture] = [(table, NORMAL, now, n * args.seeds) for table, n in tables]
            fixtures += [
                (usual, NORMAL, opponent, 5 * args.seeds),
                (usual, RANDOM, now, args.seeds),
            ]
            noise = dice.normal(0, SPREAD, (POPULATION // 2, len(now))) * free
            people = now + np.vstack([noise, -noise])
            merits = list(pool.map(partial(merit, fixtures, FIRST_SEED + generation), people))
            best = SHRINK * people[np.argsort(merits)[-ELITE:]].mean(axis=0)
            history.append(now + (0.3 + 0.7 * left) * (best - now) * free)
            if generation % 10 == 9:
                rate = win_rate([(usual, NORMAL, opponent, 2000)], FIRST_SEED - 1, history[-1]) / 4
                missed = rudeness(usual, 500, FIRST_SEED - 1, history[-1])
                print(
                    f"generation {generation + 1}: {rate:.1%} against three of the opponent,",
                    f"manners missed by {missed:.0%}",
                    flush=True,
                )
    tuned = np.mean(history[-10:], axis=0).view(dtype)
    write_weights(args.out or book.folder / "bot" / "weights.json", tuned)


if __name__ == "__main__":
    main()
