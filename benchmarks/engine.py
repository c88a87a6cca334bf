"""The engine's pace, through public names alone, so that any release can run it.

For each line of input, a game and a label, it does that work once and prints the rate.
"""

import itertools
import os
import random
import sys
import time
from functools import partial

import bricabrac

SIMULATIONS = 10_000
seeds = itertools.count()


def simulated(name: str, level: str = "random", games: int = 50_000) -> int:
    run = bricabrac.lab.simulate(
        name, [level] * 4, games, seed=next(seeds), workers=1, measures=False
    )
    return int(run.to_dict()["decisions"])


def from_python(name: str) -> int:
    game, decisions = bricabrac.new_game(name, 4, seed=next(seeds)), 0
    while not game.is_over:
        seat = game.to_move[0]
        game.play(seat, random.choice(game.legal_moves(seat)))
        decisions += 1
    return decisions


def searched(name: str, to_the_end: bool = False) -> int:
    """The network is used for built-in editions only, so another limit on players turns it off."""
    edition = {"base": "standard"} | ({"min_players": 2} if to_the_end else {})
    view = bricabrac.new_game(name, 4, edition, next(seeds)).view(0)
    bricabrac.make_bot(f"hard:{SIMULATIONS}", 0).choose(view)
    return SIMULATIONS


WORKS = {
    "random decisions in simulate": partial(simulated, games=10_000),
    "normal's decisions in simulate": partial(simulated, level="normal", games=4000),
    "simulations in hard": searched,
    "decisions through the Python API": lambda name: sum(from_python(name) for _ in range(100)),
}

if __name__ == "__main__":
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    for line in sys.stdin:
        name, label = line.strip().split(", ")
        start = time.perf_counter()
        print(WORKS[label](name) / (time.perf_counter() - start), flush=True)
