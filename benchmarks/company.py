"""How the levels behave at the table."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from benchmarks.duels import SEED
from bricabrac.bots.arena import Arena
from bricabrac.bots.levels import parse_level
from bricabrac.engine.match import Match
from bricabrac.engine.steps import split_step
from bricabrac.games.registry import GAMES
from bricabrac.jit import Ints
from bricabrac.lab.games import Played, play_compiled


def _table(game: str) -> Match:
    return Match(GAMES[game], GAMES[game].edition.built_in("standard"), 4)


def logs_of(game: str, level: str, games: float) -> list[Ints]:
    """The logs of games in which all four seats play at this level."""

    def play(seeds: range) -> Played:
        return play_compiled(Arena(_table(game), [parse_level(level)] * 4), SEED, seeds, True)

    half = max(1, int(games) // 8)
    with ThreadPoolExecutor(2) as pool:
        parts = pool.map(play, [range(half), range(half, 2 * half)])
    return [log for part in parts for log in part.logs]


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
    levels = {"easy": 2000, "normal": 2000, "hard": 80, "expert": 80}
    for level, games in levels.items():
        logs = logs_of(game, level, games * size)
        told = trade(logs) if game == "klunker" else picks(logs)
        print(f"{game}, {len(logs)} games of {level}: {told}", flush=True)
