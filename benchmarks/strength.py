"""How often each level wins: against each other, at other tables, and against its enemies."""

import itertools
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks import company, run_parts
from benchmarks.duels import HARD, SEED, TENFOLD_TIME, duel, expert, shown
from benchmarks.exploiters import Forecaster
from bricabrac import lab, make_bot, new_game
from bricabrac.bots.players import Bot, whole_turn
from bricabrac.engine.game import match_of
from bricabrac.games.registry import GAMES

HERE = Path(__file__).parent
EXPLOITERS = "benchmarks/exploiters.py"


def time_a_turn(game: str, size: float) -> None:
    """Each beside HARD on the same positions, which come of games between that and `expert`."""
    levels = [HARD, expert(game), expert(game, TENFOLD_TIME), "hard", "expert"]
    makers: dict[str, Callable[[int], Bot]] = {name: partial(make_bot, name) for name in levels}
    if game == "fundstuecke":
        makers["the forecaster"] = lambda _: Forecaster()
    seconds: dict[str, list[tuple[float, float]]] = {name: [] for name in makers}
    for number in range(-1, max(1, int(12 * size))):  # the first is for compiling
        table, count = new_game(game, 4, seed=SEED + number), 0
        while not table.is_over:
            seat, turns, times, count = table.to_move[0], [], [], count + 1
            sight = match_of(table).sight(seat)
            for name in list(makers)[: 2 if count % 7 else None]:
                start = time.process_time()
                turns.append(whole_turn(sight, makers[name](count)))
                times.append(time.process_time() - start)
                if number >= 0 and len(sight.legal) > 1:
                    seconds[name].append((times[-1], times[0]))
            for move in turns[seat % 2]:
                table.play(seat, move)
    for name, pairs in seconds.items():
        own, hard = 1000 * np.array(pairs).T
        print(
            f"{game}, {name}: {own.mean():.1f} ms a turn, {own.sum() / hard.sum():.2f} times",
            f"{HARD}, and {own.max():.0f} ms at most, in {len(own)} turns",
            flush=True,
        )


def ladder(game: str, size: float) -> None:
    """Every pair, in both directions, but for the two at the top."""
    searching = [HARD, expert(game)]
    for hero, rival in itertools.permutations(["random", "easy", "normal", *searching], 2):
        if not (hero in searching and rival in searching):
            games = 120 if rival in searching else 280 if hero in searching else 40_000
            duel(game, hero, rival, games * size)


def top(game: str, size: float) -> None:
    games = 1200 if game == "fundstuecke" else 940  # a rate near a half needs more, for ± 3
    duel(game, expert(game), HARD, games * size)
    duel(game, HARD, expert(game), 680 * size)


def mixed(game: str, size: float) -> None:
    for bots in (["easy", "normal", HARD, expert(game)], [HARD, expert(game)] * 2):
        run = lab.simulate(game, bots, max(4, int(400 * size)), seed=SEED, measures=False)
        rates = [
            f"{b['name']} {shown(b['win_rate'], b['interval'])}" for b in run.to_dict()["bots"]
        ]
        print(f"{game}, at one table: {', '.join(rates)} in {run.games} games", flush=True)


def more_time(game: str, size: float) -> None:
    duel(game, expert(game, TENFOLD_TIME), expert(game), 900 * size)


def forecaster(game: str, size: float) -> None:
    """To be set beside `more_time`, which has the same effort."""
    if game == "fundstuecke":
        duel(game, f"{EXPLOITERS}:Forecaster", expert(game), 900 * size)


def exploiter(game: str, size: float) -> None:
    duel(game, f"{EXPLOITERS}:Network", "expert:1", 4000 * size)
    duel(game, f"{EXPLOITERS}:Network", expert(game), 760 * size)


def tables(game: str, size: float) -> None:
    """The house editions are within what `expert` has learned: outside that, it is `hard`."""
    editions = GAMES[game].edition
    for edition in map(editions.built_in, editions.built_in_names()):
        for players in range(edition.min_players, edition.max_players + 1):
            if (edition.name, players) != ("standard", 4):
                games = 900 if players > 4 and game == "fundstuecke" else 300  # a small lead
                duel(game, expert(game), HARD, games * size, players, edition.name)
    for file in sorted(HERE.glob(f"editions/{game}-*.toml")):
        duel(game, expert(game), HARD, 200 * size, edition=str(file))


PARTS = (
    time_a_turn, top, ladder, mixed, more_time, forecaster, exploiter, tables,
    company.manners,
)  # fmt: skip

if __name__ == "__main__":
    run_parts(__doc__, PARTS)
