"""How often each level wins: against the others, at other tables, and against its exploiters."""

import itertools
from pathlib import Path

from benchmarks import company, run_parts
from benchmarks.duels import duel, results, shown
from benchmarks.earlier import EARLIER_COMMIT
from bricabrac.games.registry import GAMES

HERE = Path(__file__).parent
LADDER = "random", "easy", "normal", "hard", "expert"
FORECASTER = "benchmarks/exploiters.py:Forecaster"
# With these budgets, the earlier commit's `expert` took as long as `hard:2000`.
EARLIER_BUDGETS = {"klunker": 9300, "fundstuecke": 1450}


def network(folder: Path) -> str:
    return f"benchmarks/exploiters.py:Network({str(folder)!r})"


def ladder(game: str, size: float) -> None:
    """Each level against the one below, in each built-in edition."""
    for edition in GAMES[game].edition.built_in_names():
        for rival, hero in itertools.pairwise(LADDER):
            games = {"hard": 200, "expert": 640}.get(hero, 40_000)
            duel(game, hero, rival, games * size, edition=edition)


def policy(game: str, size: float) -> None:
    """What the search adds to the policy."""
    duel(game, "expert:1", "normal", 1000 * size)
    duel(game, "expert", "expert:1", 640 * size)


def earlier(game: str, size: float) -> None:
    rival = f"benchmarks/earlier.py:Earlier('expert:{EARLIER_BUDGETS[game]}', {EARLIER_COMMIT!r})"
    duel(game, "expert", rival, 640 * size)


def held_out(game: str, size: float) -> None:
    """`expert` against networks that played no part in its training or tuning."""
    for folder in sorted(HERE.glob(f"held_out/{game}-*")):
        duel(game, "expert", network(folder), 640 * size)


def forecaster(game: str, size: float) -> None:
    if game == "fundstuecke":
        duel(game, FORECASTER, "expert", 400 * size)


def exploiter(game: str, size: float) -> None:
    duel(game, network(HERE / "exploiting" / game), "expert:1", 2000 * size)
    duel(game, network(HERE / "exploiting" / game), "expert", 400 * size)


def tables(game: str, size: float) -> None:
    """`expert` against `hard` at other table sizes, and in the house editions.

    Those editions stay within what `expert` has learned, since elsewhere it plays as `hard`.
    """
    editions = GAMES[game].edition
    for edition in map(editions.built_in, editions.built_in_names()):
        for players in range(edition.min_players, edition.max_players + 1):
            if players != 4:
                duel(game, "expert", "hard", 150 * size, players, edition.name)
    for file in sorted(HERE.glob(f"editions/{game}-*.toml")):
        duel(game, "expert", "hard", 150 * size, edition=str(file))


def luck(game: str, size: float) -> None:
    """Whether the deducted luck has a mean of zero, and how many games it saves."""
    wins, lucks = results(game, ["expert:200", *["hard:50"] * 3], 2000 * size).T
    rotated, deducted = (len(wins) * each.mean(axis=0).var() for each in (wins, wins - lucks))
    print(
        f"{game}: the mean luck is {shown(lucks.mean(axis=0))} in {wins.size} games. Separate",
        f"deals need {wins.var() / rotated:.2f} times the games of rotated deals, and",
        f"{wins.var() / deducted:.2f} times the games once luck is deducted too",
        flush=True,
    )


PARTS = luck, ladder, policy, earlier, held_out, forecaster, exploiter, tables, company.manners

if __name__ == "__main__":
    run_parts(__doc__, PARTS)
