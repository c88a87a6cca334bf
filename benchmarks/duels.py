"""One bot against copies of another. Training uses seeds from 2**40 up, and this one is small."""

from bricabrac import lab

SEED = 2027
HARD = "hard:2000"
# The budgets at which a turn of `expert` takes as long as one of HARD, and ten times as long.
# `strength.time_a_turn` checks both.
EQUAL_TIME = {"klunker": 9300, "fundstuecke": 1450}
TENFOLD_TIME = {"klunker": 95_000, "fundstuecke": 29_000}


def expert(game: str, budgets: dict[str, int] = EQUAL_TIME) -> str:
    return f"expert:{budgets[game]}"


def shown(share: float, interval: list[float] | None) -> str:
    if interval is None:
        return f"{share:.1%}"
    return f"{share:.1%} ± {100 * max(share - interval[0], interval[1] - share):.1f}"


def duel(
    game: str, hero: str, rival: str, games: float, players: int = 4, edition: str = "standard"
) -> None:
    bots = [hero] + [rival] * (players - 1)
    run = lab.simulate(game, bots, max(players, int(games)), edition, SEED, measures=False)
    first = run.to_dict()["bots"][0]
    print(
        f"{game} {run.editions[0]}, {hero} against {players - 1} {rival}:",
        f"{shown(first['win_rate'], first['interval'])} in {run.games} games",
        flush=True,
    )
