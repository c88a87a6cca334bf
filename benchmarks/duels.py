"""One bot against copies of another. The seed is small, and training uses seeds from 2**40 up."""

from functools import partial

import numpy as np

from bricabrac.bots.expert.files import caveat
from bricabrac.bots.levels import Method
from bricabrac.engine.kernel import WHOLE_WIN
from bricabrac.engine.match import Match
from bricabrac.games.registry import find_game
from bricabrac.jit import Floats
from bricabrac.lab.entrants import enter, play_in_python, play_seeds
from bricabrac.lab.games import by_bot
from bricabrac.lab.intervals import quantile
from bricabrac.lab.run import Run

SEED = 2027


def shown(by_seed: Floats) -> str:
    reach = quantile() * by_seed.std(ddof=1) / len(by_seed) ** 0.5
    return f"{by_seed.mean():.1%} ± {100 * reach:.1f}"


def _play(game: str, edition: str, bots: list[str], is_slow: bool, seeds: range) -> Floats:
    book = find_game(game)
    table, entrants = Match(book, book.edition.load(edition), len(bots)), enter(bots, book)
    if is_slow:
        played, luck = play_in_python(table, entrants, SEED, seeds, not caveat(book, table.edition))
    else:
        played, luck = play_seeds(table, entrants, SEED, seeds), np.zeros(0)
    wins = played.wins / WHOLE_WIN
    own = [by_bot(each)[:, 0] for each in (wins, luck if len(luck) else 0 * wins)]
    return np.stack(own, -1).reshape(len(seeds), len(bots), 2)


def results(game: str, bots: list[str], games: float, edition: str = "standard") -> Floats:
    """The first bot's share of the win and its luck, by seed and rotation.

    Luck is judged only if a bot searches. Otherwise it is cheaper to play more games.
    """
    levels = [entrant.level for entrant in enter(bots, find_game(game))]
    is_slow = any(level is None or level.method == Method.SEARCH for level in levels)
    play, seeds = partial(_play, game, edition, bots, is_slow), max(2, int(games / len(bots)))
    with Run(None, None).batches(play, seeds, not is_slow) as batches:
        return np.concatenate([*batches])


def duel(
    game: str, hero: str, rival: str, games: float, players: int = 4, edition: str = "standard"
) -> None:
    wins, luck = results(game, [hero] + [rival] * (players - 1), games, edition).mean(axis=1).T
    print(
        f"{game} {edition}, {hero} against {players - 1} {rival}: {shown(wins - luck)}",
        f"in {len(wins) * players} games, or {shown(wins)} with the luck",
        flush=True,
    )
