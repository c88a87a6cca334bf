"""Measure each rival's rating and how often it shows its habit, and compare with its card."""

from functools import cache, partial
from typing import NamedTuple

import numpy as np

from benchmarks import run_parts
from benchmarks.duels import SEED
from bricabrac.bots.levels import NORMAL, parse_level
from bricabrac.bots.ratings import ratings_of
from bricabrac.bots.rivals import rivals_of
from bricabrac.engine.match import Match
from bricabrac.engine.story import advance_telling
from bricabrac.games.registry import GAMES
from bricabrac.jit import Floats, Ints
from bricabrac.lab.entrants import enter, play_seeds
from bricabrac.lab.games import by_bot
from bricabrac.lab.intervals import quantile
from bricabrac.lab.run import Run
from training.ratings import fit

PLAYERS, RESAMPLES = 4, 60


class Sample(NamedTuple):
    """The results of one bot among `normal`s, by seed."""

    orders: Ints  # for each rotation, from the winner down: 1 for the bot, and 0 for a `normal`
    habits: Floats  # how often the bot shows each rival's habit in a game


def _play(game: str, bot: str, seeds: range) -> Sample:
    book = GAMES[game]
    table = Match(book, book.edition.built_in("standard"), PLAYERS)
    played = play_seeds(
        table, enter([bot] + [NORMAL.name] * (PLAYERS - 1), book), SEED, seeds, True
    )
    scores = by_bot(played.scores)
    lots = np.random.default_rng(seeds.start).random(scores.shape)
    stories = [advance_telling(table.copy(), log.tolist()) for log in played.logs]
    habits = [
        [rival.habit.count(story, number % PLAYERS) for rival in rivals_of(book).values()]
        for number, story in enumerate(stories)
    ]
    by_seed = len(seeds), PLAYERS, -1
    orders = (np.argsort(-scores - lots) == 0).astype(int)
    return Sample(orders.reshape(by_seed), np.reshape(habits, by_seed).mean(axis=1))


@cache
def sample_of(game: str, bot: str, seeds: int) -> Sample:
    with Run(None, None).batches(partial(_play, game, bot), seeds, True) as batches:
        return Sample(*map(np.concatenate, zip(*batches, strict=True)))


def measure(game: str, id: str, seeds: int) -> tuple[Floats, Floats]:
    """A rival's rating and its `times`, and then the margin of error of each.

    The rival's plain level plays the same seeds. The rival's rating is that level's known rating,
    plus the difference between the two in these games.
    """
    rivals, dice = rivals_of(GAMES[game]), np.random.default_rng(SEED)
    level, habit = parse_level(rivals[id].level).name, [*rivals].index(id)
    both = sample_of(game, id, seeds), sample_of(game, level, seeds)

    def figures(some: Ints) -> tuple[float, float]:
        own, plain = (fit(each.orders[some], [NORMAL.name, id])[1] for each in both)
        cases = [each.habits[some, habit].mean() for each in both]
        return ratings_of(GAMES[game])[level] + own - plain, cases[0] / cases[1]

    spread = np.std([figures(dice.choice(seeds, seeds)) for _ in range(RESAMPLES)], axis=0)
    return np.array(figures(np.arange(seeds))), quantile() * spread


def cards(game: str, size: float) -> None:
    seeds = max(2, int(2000 * size / PLAYERS))
    for id, rival in rivals_of(GAMES[game]).items():
        (rating, times), reach = found = measure(game, id, seeds)
        rounding = 5, 0.05
        agrees = (abs(found[0] - (rival.rating, rival.times)) <= reach + rounding).all()
        print(
            f"{game}, {id} ({rival.level}): rated {rating:.0f} ± {reach[0]:.0f}, with its habit",
            f"{times:.2f} ± {reach[1]:.2f} times as often, in {seeds * PLAYERS} games.",
            f"Its card says {rival.rating} and {rival.times}:",
            "that agrees" if agrees else "that DISAGREES",
            flush=True,
        )


if __name__ == "__main__":
    run_parts(__doc__, [cards])
