"""Train `hard`'s network, which judges the end of a round, on games of `normal` against itself.

    pip install ".[train]"
    python training/train_network.py klunker

The seeds are from 2**41 up, which no benchmark uses.
"""

import argparse
from pathlib import Path

import numba
import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy

from bricabrac.bots.arena import Arena
from bricabrac.bots.levels import EASY, NORMAL
from bricabrac.bots.network import FEATURES, NEURONS
from bricabrac.bots.policy import game_bot
from bricabrac.bots.weights import network_of, write_weights
from bricabrac.engine.kernel import WHOLE_WIN, rules
from bricabrac.engine.match import Match
from bricabrac.engine.steps import seat_and_move
from bricabrac.games.registry import find_game
from bricabrac.jit import Box, Floats, Ints
from bricabrac.lab.games import play_compiled

SEED = 2**41
BATCH = 512
# Features by position and seat, and each seat's share of the win.
Positions = tuple[torch.Tensor, torch.Tensor]


@numba.njit
def describe_rounds(state: Box, log: Ints, out: Floats) -> None:
    s = state[0]
    rules.set_up(s)
    for step in log:
        before, (seat, move) = s.round, seat_and_move(step)
        rules.apply(s, seat, move)
        if s.round > before:
            for seat in range(s.players):
                game_bot.describe(s, seat, out[before - 1, seat])


def gather(table: Match, games: int) -> Positions:
    """Positions from games of `normal`. A fifth of the games seat an `easy`, to add odd ones."""
    players, features, wins = len(table.names), [], []
    for last, seeds in ((NORMAL, range(games * 4 // 5)), (EASY, range(games, games * 6 // 5))):
        arena = Arena(table, [NORMAL] * (players - 1) + [last])
        for first in seeds[::BATCH]:
            played = play_compiled(arena, SEED, range(first, first + BATCH), keep_logs=True)
            shares = played.wins / WHOLE_WIN
            for game in range(0, len(played.logs), players):  # one rotation: the others are alike
                out = np.zeros((played.rounds[game] - 1, players, FEATURES), np.float32)
                describe_rounds(table.state, played.logs[game], out)
                features.append(out.astype(np.float16))
                wins.append(np.tile(shares[game], (len(out), 1)))
    return torch.tensor(np.concatenate(features)), torch.tensor(np.concatenate(wins)).float()


def fit(data: list[Positions], steps: int) -> nn.Sequential:
    """Train the network. The first twentieth of each table's positions is held out to test it."""
    torch.manual_seed(0)
    model = nn.Sequential(
        nn.Linear(FEATURES, NEURONS), nn.ReLU(), nn.Linear(NEURONS, 1, bias=False), nn.Flatten()
    )
    adam = torch.optim.AdamW(model.parameters(), 0.004, weight_decay=0.01)
    schedule = torch.optim.lr_scheduler.LambdaLR(adam, lambda i: min(i / 500, 1 - i / steps))
    for step in range(steps):
        x, wins = data[step % len(data)]
        rows = torch.randint(len(x) // 20, len(x), [BATCH])
        adam.zero_grad()
        cross_entropy(model(x[rows].float()), wins[rows]).backward()
        adam.step()
        schedule.step()
    for x, wins in data:
        held_out, players = len(x) // 20, wins.shape[1]
        loss = cross_entropy(model(x[:held_out].float()), wins[:held_out]).item()
        print(f"{players} players: held-out loss {loss:.3f}, blind {np.log(players):.3f}")
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument(
        "--games", type=int, default=40_000, help="games for each edition and table size"
    )
    parser.add_argument("--steps", type=int, default=40_000)
    parser.add_argument("--out", type=Path, help="write here, not to the game's own file")
    args = parser.parse_args()
    book = find_game(args.game)
    data = [
        gather(Match(book, edition, players), args.games)
        for edition in map(book.edition.built_in, book.edition.built_in_names())
        for players in range(edition.min_players, edition.max_players + 1)
    ]
    inner, bias, outer = (part.detach().numpy() for part in fit(data, args.steps).parameters())
    network = network_of(book).copy()
    network["inner"], network["bias"], network["outer"] = inner.T, bias, outer
    write_weights(args.out or book.folder / "bot" / "network.json", network)


if __name__ == "__main__":
    main()
