"""Teach a policy to beat `random` on the CPU: pip install ".[train]"; python examples/train.py"""

import argparse

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

from bricabrac.gymnasium import LearnerEnv, LearnerVectorEnv


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="klunker")
    parser.add_argument("--steps", type=int, default=150_000)
    parser.add_argument("--games", type=int, default=2000, help="to judge the policy by")
    args = parser.parse_args()

    torch.set_num_threads(1)
    tables = DummyVecEnv([lambda: LearnerEnv(args.game, opponents="random")] * 16)
    model = MaskablePPO(
        "MlpPolicy", tables, learning_rate=1e-3, n_steps=128, batch_size=512, n_epochs=4, seed=0
    )
    model.learn(args.steps)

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


if __name__ == "__main__":
    main()
