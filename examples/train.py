"""Teach a policy to beat `random` on the CPU, and save it as a bot.

pip install ".[train]"; python examples/train.py
"""

import argparse
import base64
import io
import os
from pathlib import Path

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

from bricabrac.gymnasium import LearnerEnv, LearnerVectorEnv

# The saved bot is one file that holds its weights. So it needs no PyTorch, and can go to a cluster.
BOT = """\
import base64
import io

import numpy as np

import bricabrac

WEIGHTS = "{weights}"
ARRAYS = list(np.load(io.BytesIO(base64.b64decode(WEIGHTS))).values())


class Trained:
    games = ("{game}",)

    def choose(self, view):
        x, mask = bricabrac.encode(view)
        for weight, bias in zip(ARRAYS[:-2:2], ARRAYS[1:-2:2]):
            x = np.tanh(weight @ x + bias)
        scores = ARRAYS[-2] @ x + ARRAYS[-1]
        return bricabrac.actions(view.game)[np.where(mask, scores, -np.inf).argmax()]
"""


def save(model: MaskablePPO, game: str, file: Path) -> None:
    layers = model.policy.mlp_extractor.policy_net, model.policy.action_net
    arrays = [array.detach().cpu().numpy() for layer in layers for array in layer.parameters()]
    np.savez(packed := io.BytesIO(), *arrays)
    file.write_text(BOT.format(weights=base64.b64encode(packed.getvalue()).decode(), game=game))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="klunker")
    parser.add_argument("--steps", type=int, default=150_000)
    parser.add_argument("--games", type=int, default=2000, help="to judge the policy by")
    parser.add_argument("--out", type=Path, default="trained.py", help="the bot's file")
    args = parser.parse_args()
    if args.out.suffix != ".py" or not os.access(args.out.absolute().parent, os.W_OK):
        parser.error("--out must be a .py file in a folder that exists")

    torch.set_num_threads(1)
    tables = DummyVecEnv([lambda: LearnerEnv(args.game, opponents="random")] * 16)
    model = MaskablePPO(
        "MlpPolicy", tables, learning_rate=1e-3, n_steps=128, batch_size=512, n_epochs=4, seed=0
    )
    model.learn(args.steps)
    save(model, args.game, args.out)

    trial = LearnerVectorEnv(args.game, args.games, opponents="random")
    observations, _ = trial.reset(seed=1)
    wins, playing = np.zeros(args.games), np.ones(args.games, bool)
    while playing.any():
        actions, _ = model.predict(
            observations, action_masks=trial.action_masks(), deterministic=True
        )
        observations, rewards, ended, _, _ = trial.step(actions)
        wins += rewards * playing
        playing &= ~ended.astype(bool)
    reach = 1.96 * wins.std() / np.sqrt(args.games)
    print(f"Wins {wins.mean():.1%} ± {reach:.1%} against three random bots. Par is 25%.")
    print(f"Saved as {args.out}. Next:")
    print(f"  bricabrac rank {args.game} --bots {args.out}:Trained,random,easy,normal")
    print(f"  bricabrac serve --bot trained={args.out}:Trained")


if __name__ == "__main__":
    main()
