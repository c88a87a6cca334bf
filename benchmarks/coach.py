"""Whether the coach is honest: its chances against results, and its verdicts on each level."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

import bricabrac
from benchmarks import scale
from bricabrac.coach.review import Review, review
from bricabrac.engine.game import match_of
from bricabrac.engine.match import Match
from bricabrac.games import BUILT_IN

QUICK = 300  # simulations a decision, where many games are needed


def play(name: str, level: str, number: int) -> Match:
    """Four of one level. Among stronger rivals a weak seat soon has no chance left to lose."""
    game = bricabrac.new_game(name, 4, seed=number)
    bots = [bricabrac.make_bot(level, 4 * number + seat) for seat in range(4)]
    while not game.is_over:
        seat = game.to_move[0]
        game.play(seat, bots[seat].choose(game.view(seat)))
    return match_of(game)


def reviewed(name: str, level: str, budget: int | None, number: int) -> list[Review]:
    """One seat of the game, or all four of `hard`'s, which take long to play."""
    match = play(name, level, number)
    seats = range(4) if level == "hard" else [number % 4]
    return [review(match, seat, budget, seed=number) for seat in seats]


def reviews(name: str, level: str, budget: int | None, games: float) -> list[Review]:
    with ThreadPoolExecutor(2) as pool:
        found = pool.map(partial(reviewed, name, level, budget), range(max(2, int(games))))
        return [each for seats in found for each in seats]


def calibration(name: str, size: float) -> None:
    games = reviews(name, "normal", QUICK, 2000 * size)
    rated, won = np.array([(d.win_chance, g.result) for g in games for d in g.decisions]).T
    for level in (0.2, 0.4, 0.6):
        near = abs(rated - level) < 0.05
        print(
            f"{name}: rated {rated[near].mean():.1%}, won {won[near].mean():.1%} "
            f"({near.sum()} positions of {len(games)} games)"
        )


def verdicts(name: str, size: float) -> None:
    for level in ("random", "easy", "normal", "hard"):
        budget, games = (None, 2) if level == "hard" else (8 * QUICK, 50)
        decisions = [d for g in reviews(name, level, budget, games * size) for d in g.decisions]
        loss, mistakes = np.mean([(d.loss, d.mistake) for d in decisions], axis=0)
        print(
            f"{name}, {level}: mean loss {loss:.2%}, mistakes {mistakes:.1%} of {len(decisions)}",
            flush=True,
        )


def pace(name: str) -> None:
    ratios = []
    for number in range(2):
        match, start = play(name, "normal", number), time.perf_counter()
        lines = [d.line for d in review(match, 0).decisions]
        middle, sample = time.perf_counter(), lines[:: len(lines) // 5]
        for line in sample:
            bricabrac.make_bot("hard", 0).choose(match.rewound(line - 1).view(0))
        ratios.append(
            (middle - start, (middle - start) * len(sample) / (time.perf_counter() - middle))
        )
    print(
        "{}: a review takes {:.1f} s, or {:.1f} of hard's moves".format(
            name, *np.mean(ratios, axis=0)
        ),
        flush=True,
    )


if __name__ == "__main__":
    factor = scale(__doc__)
    for game_name in BUILT_IN:
        calibration(game_name, factor)
        verdicts(game_name, factor)
        pace(game_name)
