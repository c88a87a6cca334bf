"""The engine, the search and the environments on one core, against OpenSpiel and PettingZoo."""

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
from benchmarks.engine import SIMULATIONS, from_python, searched, seeds, simulated
from bricabrac.games import BUILT_IN
from bricabrac.gymnasium import SelfPlayVectorEnv

HEARTS = pyspiel.load_game("hearts")
TABLES = 256
DRAWS = 53  # chance steps in a game of Hearts: 52 cards dealt, and the direction of passing


def hearts_in_cpp() -> int:
    state = HEARTS.new_initial_state()
    pyspiel.evaluate_bots(state, RANDOM_BOTS, next(seeds))
    return int(state.move_number()) - DRAWS


RANDOM_BOTS = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]


def hearts_from_python() -> int:
    """Play one game of Hearts with the Python loop that works for any OpenSpiel game."""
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
    """Play one game of Hearts without asking for the draws' probabilities, which are uniform."""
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


def aec_game(env: Any) -> int:
    env.reset()
    steps = 0
    for _ in env.agent_iter():
        observation, _, ended, _, _ = env.last()
        env.step(None if ended else random.choice(np.flatnonzero(observation["action_mask"])))
        steps += not ended
    return steps


def self_play(tables: SelfPlayVectorEnv) -> int:
    """Step all tables 100 times, and return the number of decisions.

    Choosing the moves is timed too, as it is for Hearts. A step that only starts a game is no
    decision.
    """
    before = tables.decisions
    for _ in range(100):
        tables.step(tables.random_actions())
    return tables.decisions - before


def started(name: str) -> SelfPlayVectorEnv:
    (tables := SelfPlayVectorEnv(name, TABLES)).reset(seed=1)
    return tables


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
        ("self-play, with observations", hearts_in_cpp, lambda g: partial(self_play, started(g))),
        ("simulations to the end", hearts_search, lambda g: partial(searched, g, True)),
        ("decisions through the Python API", hearts_from_python, lambda g: partial(from_python, g)),
        ("the same, against the shortcut", hearts_by_shortcut, lambda g: partial(from_python, g)),
        (
            "AEC steps (against Connect Four)",
            partial(aec_game, connect_four_v3.env()),
            lambda g: partial(aec_game, bricabrac.pettingzoo.env(g)),
        ),
    ]
    for label, theirs, ours in rows:
        # The engines take turns, since a shared machine's pace drifts.
        works = [theirs, *map(ours, BUILT_IN)]
        mark, *own = np.median([[rate(work, 0.6) for work in works] for _ in range(5)], axis=0)
        rates = dict(zip(BUILT_IN, own, strict=True))
        found = ", ".join(f"{name} {r:,.0f}/s ({r / mark:.1f}x)" for name, r in rates.items())
        print(f"{label}: theirs {mark:,.0f}/s, {found}", flush=True)
    for name in BUILT_IN:
        print(f"{name}: hard's longest move {max(thinking_times(name)):.2f} s", end="; ")
        for games in (50_000, 500_000):
            print("{:,} games {:.2f} s and {:.0f} MB".format(games, *growth(name, games)), end="; ")
        print(flush=True)


if __name__ == "__main__":
    main()
