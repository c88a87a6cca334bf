"""Pieces of work for the speed benchmark, through public names alone."""

import itertools
import random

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
    """Run one search by `hard`, and return the number of its simulations.

    `hard` uses its network only in built-in editions. So `to_the_end` changes `min_players`, which
    turns the network off.
    """
    edition = {"base": "standard"} | ({"min_players": 2} if to_the_end else {})
    view = bricabrac.new_game(name, 4, edition, next(seeds)).view(0)
    bricabrac.make_bot(f"hard:{SIMULATIONS}", 0).choose(view)
    return SIMULATIONS
