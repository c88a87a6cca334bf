"""What a turn of the searching levels costs, and what more effort would buy."""

import itertools
import time
from collections.abc import Iterator

import numpy as np

from benchmarks import run_parts
from benchmarks.duels import SEED
from benchmarks.earlier import EARLIER_COMMIT, Earlier
from bricabrac import make_bot, new_game
from bricabrac.bots.analysis import standard_error
from bricabrac.bots.players import Bot, whole_turn
from bricabrac.coach.search import CoachSearch
from bricabrac.engine.game import match_of
from bricabrac.engine.view import Sight
from bricabrac.lab.intervals import quantile

BUDGETS = {"hard": (250, 1000, 4000, 16_000), "expert": (500, 2000, 8000, 32_000)}
JUDGING = 40_000  # the budget with which the coach judges a turn
EVERY = 5  # only one turn in this many is judged, since neighbouring turns are much alike


def _seconds_a_game(game: str, bots: list[Bot], seed: int) -> float:
    """The processor time that three bots use in one game with a `normal`."""
    table, seated, seconds = new_game(game, 4, seed=seed), [make_bot("normal", seed), *bots], 0.0
    while not table.is_over:
        seat = table.to_move[0]
        view, start = table.view(seat), time.process_time()
        move = seated[seat].choose(view)
        seconds += (time.process_time() - start) * (seat > 0)
        table.play(seat, move)
    return sum(bot.seconds for bot in bots if isinstance(bot, Earlier)) or seconds


def cost(game: str, size: float) -> None:
    """Print the processor time of three plain bots in a game, here and at `EARLIER_COMMIT`."""
    for level in BUDGETS:
        rows = []
        for seed in range(SEED - 1, SEED + max(1, int(4 * size))):
            spec = level if seed >= SEED else f"{level}:300"  # the first game is for compiling
            now = [make_bot(spec, 3 * seed + n) for n in range(3)]
            then: list[Bot] = [Earlier(spec, EARLIER_COMMIT) for _ in range(3)]
            rows.append([_seconds_a_game(game, bots, seed) for bots in (now, then)])
        own, earlier = np.mean(rows[1:], axis=0)
        print(
            f"{game}, three {level}: {own:.2f} s a game, and {earlier:.1f} s at {EARLIER_COMMIT},",
            f"which is {earlier / own:.1f} times as much, in {len(rows) - 1} games",
            flush=True,
        )


def _choices(game: str, number: int) -> Iterator[Sight]:
    table, bot = new_game(game, 4, seed=SEED + number), make_bot("expert:1", number)
    while not table.is_over:
        sight = match_of(table).sight(seat := table.to_move[0])
        if len(sight.legal) > 1:
            yield sight
        for move in whole_turn(sight, bot):
            table.play(seat, move)


def returns(game: str, size: float) -> None:
    """Print the win chance that each budget gives up in a game, compared with the largest budget.

    The coach judges the turns.
    """
    levels = [f"{level}:{budget}" for level, budgets in BUDGETS.items() for budget in budgets]
    by_game = np.zeros((max(2, int(40 * size)), len(levels)))
    for number, chances in enumerate(by_game):
        for place, sight in enumerate(
            itertools.islice(_choices(game, number), number % EVERY, None, EVERY)
        ):
            judge = CoachSearch(sight, JUDGING, 0)
            turns = [judge.add(whole_turn(sight, make_bot(level, place))) for level in levels]
            if len(set(turns)) > 1:
                chances += [judge.chances(judge.trials(turn, 0.5)).mean() for turn in turns]
    for level, each in zip(
        BUDGETS, np.split(by_game * EVERY / 4, len(BUDGETS), axis=1), strict=True
    ):
        losses = [
            f"{budget}: {100 * lost.mean():.1f} ± {100 * quantile() * standard_error(lost):.1f}"
            for budget, lost in zip(BUDGETS[level][:-1], (each[:, -1:] - each).T, strict=False)
        ]
        print(f"{game}, points lost against {level}:{BUDGETS[level][-1]}, by", *losses, flush=True)


if __name__ == "__main__":
    run_parts(__doc__, [cost, returns])
