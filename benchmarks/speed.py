"""The engine, the search and the environments on one core, against OpenSpiel and PettingZoo."""

import itertools
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pyspiel
from pettingzoo.classic import connect_four_v3

import bricabrac
from benchmarks import rate
from bricabrac.bots.analysis import Search
from bricabrac.engine.view import sight_of
from bricabrac.games.registry import GAMES

HEARTS = pyspiel.load_game("hearts")
DRAWS = 53  # the deal, and the direction of passing
SIMULATIONS = 10_000
seeds = itertools.count()


def hearts_in_cpp() -> int:
    state = HEARTS.new_initial_state()
    pyspiel.evaluate_bots(state, RANDOM_BOTS, next(seeds))
    return int(state.move_number()) - DRAWS


RANDOM_BOTS = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]


def hearts_from_python() -> int:
    """The loop that works for any OpenSpiel game."""
    state, decisions = HEARTS.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            outcomes, odds = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(random.choices(outcomes, odds)[0])
        else:
            state.apply_action(random.choice(state.legal_actions()))
            decisions += 1
    return decisions


def hearts_by_shortcut() -> int:
    """Hearts' draws are uniform, so its driver can skip the probabilities."""
    state = HEARTS.new_initial_state()
    while not state.is_terminal():
        state.apply_action(random.choice(state.legal_actions()))
    return int(state.move_number()) - DRAWS


def hearts_search() -> int:
    state = HEARTS.new_initial_state()
    while state.is_chance_node():
        state.apply_action(random.choice(state.legal_actions()))
    policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    evaluator = pyspiel.RandomRolloutEvaluator(1, 0)
    pyspiel.ISMCTSBot(0, evaluator, 1.0, SIMULATIONS, -1, policy, False, False).step(state)
    return SIMULATIONS


def simulated(name: str) -> int:
    run = bricabrac.lab.simulate(name, ["random"] * 4, 50_000, workers=1, measures=False)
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
    game = bricabrac.new_game(name, 4, edition, next(seeds))
    Search(sight_of(game.view(0)), SIMULATIONS, 0).weigh()
    return SIMULATIONS


def aec_game(env: Any) -> int:
    env.reset()
    steps = 0
    for _ in env.agent_iter():
        observation, _, ended, _, _ = env.last()
        env.step(None if ended else random.choice(np.flatnonzero(observation["action_mask"])))
        steps += not ended
    return steps


def vector_steps(name: str) -> Callable[[], int]:
    """Counts everyone's moves. A quarter of them are the learner's, each with an observation."""
    tables, dice = (
        bricabrac.gymnasium.LearnerVectorEnv(name, 256, opponents="random"),
        np.random.default_rng(0),
    )
    tables.reset(seed=0)

    def step() -> int:
        masks, before = tables.action_masks(), tables.decisions
        tables.step((dice.random(masks.shape, np.float32) + masks).argmax(axis=1))
        return int(tables.decisions - before)

    return step


def thinking_times(name: str) -> list[float]:
    game, bot, times = bricabrac.new_game(name, 4, seed=1), bricabrac.make_bot("hard", 1), []
    while not game.is_over and len(times) < 40:
        seat, start = game.to_move[0], time.perf_counter()
        game.play(seat, bot.choose(game.view(seat)))
        times.append(time.perf_counter() - start)
    return times


def growth(name: str, games: int) -> tuple[float, float]:
    """The seconds of a run in a process of its own, and the megabytes that it then holds."""
    script = (
        "import psutil, bricabrac\n"
        f"run = bricabrac.lab.simulate({name!r}, ['random'] * 4, {games},"
        " workers=1, measures=False)\n"
        "print(run.to_dict()['seconds'], psutil.Process().memory_info().rss / 2**20)"
    )
    seconds, megabytes = subprocess.check_output([sys.executable, "-c", script]).split()
    return float(seconds), float(megabytes)


def main() -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    rows: list[tuple[str, Callable[[], int], Callable[[str], Callable[[], int]]]] = [
        ("random decisions in simulate", hearts_in_cpp, lambda g: partial(simulated, g)),
        ("simulations in hard", hearts_search, lambda g: partial(searched, g)),
        ("the same, played to the end", hearts_search, lambda g: partial(searched, g, True)),
        ("decisions through the Python API", hearts_from_python, lambda g: partial(from_python, g)),
        ("the same, against the shortcut", hearts_by_shortcut, lambda g: partial(from_python, g)),
        (
            "AEC steps (against Connect Four)",
            partial(aec_game, connect_four_v3.env()),
            lambda g: partial(aec_game, bricabrac.pettingzoo.env(g)),
        ),
        ("decisions in the vector form", hearts_from_python, vector_steps),
    ]
    for label, theirs, ours in rows:
        # In turns, since a shared machine's pace drifts.
        works = [theirs, *map(ours, GAMES)]
        mark, *own = np.median([[rate(work, 0.6) for work in works] for _ in range(5)], axis=0)
        rates = dict(zip(GAMES, own, strict=True))
        found = ", ".join(f"{name} {r:,.0f}/s ({r / mark:.1f}x)" for name, r in rates.items())
        print(f"{label}: theirs {mark:,.0f}/s, {found}", flush=True)
    for name in GAMES:
        print(f"{name}: hard's longest move {max(thinking_times(name)):.2f} s", end="; ")
        for games in (50_000, 500_000):
            print("{:,} games {:.2f} s and {:.0f} MB".format(games, *growth(name, games)), end="; ")
        print(flush=True)


if __name__ == "__main__":
    main()
