"""Whether the levels are as strong as the released ones, and how they behave at the table."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from benchmarks.duels import HARD, SEED, expert
from bricabrac.bots.arena import Arena
from bricabrac.bots.levels import parse_level
from bricabrac.bots.network import NETWORK
from bricabrac.bots.weights import read_weights, weights_of
from bricabrac.engine.kernel import WHOLE_WIN
from bricabrac.engine.match import Match
from bricabrac.engine.steps import split_step
from bricabrac.games.registry import GAMES
from bricabrac.jit import Ints
from bricabrac.lab.games import Played, by_bot, play_compiled

RELEASED = Path(__file__).parent / "released"
OLD = "released "


def _table(game: str) -> Match:
    return Match(GAMES[game], GAMES[game].edition.built_in("standard"), 4)


def play(game: str, bots: Sequence[str], games: float, keep_logs: bool = False) -> list[Played]:
    """A released level is today's with the old weights. Those that it lacked are 0."""

    def play_deals(deals: range) -> Played:
        arena = Arena(_table(game), [parse_level(bot.removeprefix(OLD)) for bot in bots])
        for player in (i for i, bot in enumerate(bots) if bot.startswith(OLD)):
            old = read_weights(RELEASED / game / "weights.json", weights_of(GAMES[game]).dtype)
            arena.weights[player] = old[0]
            if (search := arena.searches.get(player)) is not None:
                search["weights"] = old
                search["network"] = read_weights(RELEASED / game / "network.json", NETWORK)
        return play_compiled(arena, SEED, deals, keep_logs)

    half = max(1, int(games) // 8)
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(play_deals, [range(half), range(half, 2 * half)]))


def released(game: str, size: float) -> None:
    for level, games in (("easy", 40_000), ("normal", 40_000), (HARD, 600)):
        for hero, rival in ((level, OLD + level), (OLD + level, level)):
            parts = play(game, [hero, *[rival] * 3], games * size)
            wins = np.concatenate([by_bot(part.wins)[:, 0] for part in parts]) / WHOLE_WIN
            deals = wins.reshape(-1, 4).mean(axis=1)
            reach = 196 * deals.std(ddof=1) / len(deals) ** 0.5
            print(
                f"{game}, {hero} against 3 {rival}:",
                f"{wins.mean():.1%} ± {reach:.1f} in {len(wins)} games",
                flush=True,
            )


def trade(logs: list[Ints]) -> str:
    sold, largest, turns = 0, [], []
    for log in logs:
        match, buying, most = _table("klunker"), [0] * 4, 0
        for seat, move in map(split_step, log.tolist()):
            text = match.book.texts[move]
            if text.startswith("buy") or (text == "pass" and match.state["passes"] == 4):
                buying[seat] += 1
                sold += text not in ("pass", f"buy {seat}")
            match.step(seat, move)
            if text == "done":
                most = max(most, match.state["windows"][0, seat].sum())
        largest.append(most)
        turns += buying
    return (
        f"{sold / len(logs):.1f} windows sold in a game; a seat has {np.mean(turns):.1f} turns to"
        f" buy, and none in {turns.count(0) / len(turns):.1%}; a game's largest window has"
        f" {np.mean(largest):.1f} cards, and the largest of all {max(largest)}"
    )


def picks(logs: list[Ints]) -> str:
    texts = GAMES["fundstuecke"].texts
    moves = Counter(texts[split_step(step)[1]] for log in logs for step in log.tolist())
    counts = [moves[f"pick {card}"] for card in range(6)]
    return "picks from 0 to 5: " + ", ".join(f"{count / sum(counts):.0%}" for count in counts)


def manners(game: str, size: float) -> None:
    """Of four of a kind."""
    levels = {OLD + "normal": 2000, "easy": 2000, "normal": 2000, HARD: 80, expert(game): 80}
    for level, games in levels.items():
        logs = [log for part in play(game, [level] * 4, games * size, True) for log in part.logs]
        told = trade(logs) if game == "klunker" else picks(logs)
        print(f"{game}, {len(logs)} games of {level}: {told}", flush=True)
