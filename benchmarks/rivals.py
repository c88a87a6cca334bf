"""One `hard` against three of OpenSpiel's Python ISMCTS, with equal time for each move."""

import time
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

import bricabrac.openspiel
from benchmarks import scale
from bricabrac.games.registry import GAMES

THEIR_SIMULATIONS = 25


def play(name: str, number: int) -> tuple[float, float, float]:
    """`hard`'s share of the win, and the mean seconds that each side took over a choice."""
    game, dice = pyspiel.load_game(f"bricabrac_{name}"), np.random.RandomState(number)
    evaluator = mcts.RandomRolloutEvaluator(1, dice)
    theirs = ismcts.ISMCTSBot(game, evaluator, 1.0, THEIR_SIMULATIONS, random_state=dice)
    state: Any = game.new_initial_state()
    seat, budget = number % 4, 2000
    times: dict[bool, list[float]] = {True: [], False: []}
    while not state.is_terminal():
        actions = state.legal_actions()
        if state.is_chance_node():
            state.apply_action(dice.choice(actions, p=[p for _, p in state.chance_outcomes()]))
            continue
        ours, start = state.current_player() == seat, time.perf_counter()
        if ours:
            view = state.view(seat)
            move = bricabrac.make_bot(f"hard:{budget}", dice.randint(2**31)).choose(view)
            state.apply_action(actions[view.legal_moves.index(move)])
        else:
            state.apply_action(theirs.step(state))
        if len(actions) > 1:
            times[ours].append(time.perf_counter() - start)
            if ours and times[False]:  # follow their latest pace
                budget = max(1, int(budget * min(2, np.mean(times[False][-3:]) / times[True][-1])))
    return state.returns()[seat], float(np.mean(times[True])), float(np.mean(times[False]))


def main() -> None:
    games = max(4, int(24 * scale(__doc__)))
    for name in GAMES:
        bricabrac.make_bot("hard:9").choose(bricabrac.new_game(name, 4).view(0))
        with ProcessPoolExecutor() as pool:
            wins, ours, theirs = np.mean(list(pool.map(play, [name] * games, range(games))), axis=0)
        print(
            f"{name}: hard wins {wins:.0%} of {games}, "
            f"at {1000 * ours:.0f} ms a move against {1000 * theirs:.0f} ms",
            flush=True,
        )


if __name__ == "__main__":
    main()
