"""How often each level wins. Tuning and training use seeds from 2**40 up, and these are small."""

from benchmarks import scale
from bricabrac import lab
from bricabrac.games import BUILT_IN
from bricabrac.games.registry import GAMES

SEED = 2026


def duel(
    game: str, hero: str, rival: str, games: float, players: int = 4, edition: str = "standard"
) -> None:
    bots = [hero] + [rival] * (players - 1)
    run = lab.simulate(
        game, bots, max(players, int(games)), edition, SEED, measures=False
    ).to_dict()
    first = run["bots"][0]
    print(
        f"{game} {edition}, {hero} against {players - 1} {rival}: {first['win_rate']:.1%}",
        "({:.1%} to {:.1%})".format(*first["interval"]),
        f"in {run['games']} games",
        flush=True,
    )


def main() -> None:
    size = scale(__doc__)
    for name in BUILT_IN:
        duel(name, "normal", "random", 40_000 * size)
        duel(name, "normal", "easy", 40_000 * size)
        duel(name, "easy", "random", 40_000 * size)
        duel(name, "hard:2000", "normal", 800 * size)
        duel(name, "hard:8000", "hard:500", 600 * size)
    for name, book in ((name, GAMES[name]) for name in BUILT_IN):
        for edition in map(book.edition.built_in, book.edition.built_in_names()):
            for players in range(edition.min_players, edition.max_players + 1):
                if (edition.name, players) != ("standard", 4):
                    duel(name, "normal", "easy", 12_000 * size, players, edition.name)
                    duel(name, "hard:2000", "normal", 180 * size, players, edition.name)


if __name__ == "__main__":
    main()
