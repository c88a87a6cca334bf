"""How often each level wins: against each other, at other tables, and against its enemies."""

import argparse
import itertools
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks import company
from benchmarks.duels import HARD, SEED, duel, expert, shown
from benchmarks.exploiters import EFFORT
from bricabrac import lab, make_bot, new_game
from bricabrac.bots.players import whole_turn
from bricabrac.engine.game import match_of
from bricabrac.games import BUILT_IN
from bricabrac.games.registry import GAMES

HERE = Path(__file__).parent
EXPLOITERS = "benchmarks/exploiters.py"


def time_a_turn(game: str, size: float) -> None:
    """On the same positions, which come of games between `hard` and `expert`."""
    levels = [HARD, expert(game), "hard", "expert"]
    seconds: dict[str, list[float]] = {level: [] for level in levels}
    for number in range(-1, max(1, int(12 * size))):  # the first is for compiling
        table = new_game(game, 4, seed=SEED + number)
        for count in itertools.takewhile(lambda _, g=table: not g.is_over, itertools.count()):
            seat, turns = table.to_move[0], []
            sight = match_of(table).sight(seat)
            for level in levels[: 2 if count % 8 else 4]:
                start = time.process_time()
                turns.append(whole_turn(sight, make_bot(level, count)))
                if number >= 0 and len(sight.legal) > 1:
                    seconds[level].append(time.process_time() - start)
            for move in turns[seat % 2]:
                table.play(seat, move)
    for level, times in seconds.items():
        mean = sum(times) / len(times)
        print(f"{game}, {level}: {1000 * mean:.1f} ms a turn, and {1000 * max(times):.0f} at most")


def ladder(game: str, size: float) -> None:
    """Every pair, in both directions, but for the two at the top."""
    searching = [HARD, expert(game)]
    for hero, rival in itertools.permutations(["random", "easy", "normal", *searching], 2):
        if not (hero in searching and rival in searching):
            games = 240 if rival in searching else 600 if hero in searching else 40_000
            duel(game, hero, rival, games * size)


def top(game: str, size: float) -> None:
    duel(game, expert(game), HARD, 1100 * size)
    duel(game, HARD, expert(game), 700 * size)


def mixed(game: str, size: float) -> None:
    for bots in (["easy", "normal", HARD, expert(game)], [HARD, expert(game)] * 2):
        run = lab.simulate(game, bots, max(4, int(400 * size)), seed=SEED, measures=False)
        rates = [
            f"{b['name']} {shown(b['win_rate'], b['interval'])}" for b in run.to_dict()["bots"]
        ]
        print(f"{game}, at one table: {', '.join(rates)} in {run.games} games", flush=True)


def more_time(game: str, size: float) -> None:
    duel(game, expert(game, EFFORT), expert(game), 900 * size)


def forecaster(game: str, size: float) -> None:
    """To be set beside `more_time`, which has the same effort."""
    if game == "fundstuecke":
        duel(game, f"{EXPLOITERS}:Forecaster", expert(game), 900 * size)


def exploiter(game: str, size: float) -> None:
    duel(game, f"{EXPLOITERS}:Network", "expert:1", 4000 * size)
    duel(game, f"{EXPLOITERS}:Network", expert(game), 760 * size)


def tables(game: str, size: float) -> None:
    editions = GAMES[game].edition
    for edition in map(editions.built_in, editions.built_in_names()):
        for players in range(edition.min_players, edition.max_players + 1):
            if (edition.name, players) != ("standard", 4):
                duel(game, expert(game), HARD, 300 * size, players, edition.name)
    for file in sorted(HERE.glob(f"editions/{game}-*.toml")):
        duel(game, expert(game), HARD, 200 * size, edition=str(file))


PARTS: dict[str, Callable[[str, float], None]] = {
    part.__name__: part
    for part in (
        time_a_turn, top, ladder, mixed, more_time, forecaster, exploiter, tables,
        company.released, company.manners,
    )
}  # fmt: skip


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="more or fewer games than usual")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--games", nargs="+", choices=BUILT_IN, default=BUILT_IN)
    args = parser.parse_args()
    for part, game in itertools.product(args.parts, args.games):
        PARTS[part](game, args.scale)


if __name__ == "__main__":
    main()
