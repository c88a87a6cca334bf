"""The engine's pace, through public names alone, so that any release can run it. Prints JSON."""

import itertools
import json
import random
from functools import partial

import bricabrac
from benchmarks import rate

SIMULATIONS = 10_000
seeds = itertools.count()


def simulated(name: str, level: str = "random") -> int:
    games = 50_000 if level == "random" else 5000
    run = bricabrac.lab.simulate(name, [level] * 4, games, workers=1, measures=False)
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
    "random decisions in simulate": simulated,
    "normal's decisions in simulate": partial(simulated, level="normal"),
    "simulations in hard": searched,
    "decisions through the Python API": from_python,
}

if __name__ == "__main__":
    games = itertools.product(WORKS.items(), ("klunker", "fundstuecke"))
    rates = {f"{name}, {label}": rate(partial(work, name), 1) for (label, work), name in games}
    print(json.dumps(rates))
