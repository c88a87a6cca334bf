"""One run of self-play: its tables, its networks, and the rivals that it keeps."""

from collections.abc import Iterator
from concurrent.futures import Future
from copy import deepcopy
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np
import torch
from torch import Tensor

from bricabrac.bots.expert.networks import Arrays
from bricabrac.games.registry import find_game
from training.learner import Learner, Rollout
from training.models import Policy, Value
from training.stops import Stops
from training.tables import MIXED, Role, Tables, lay_tables, stop_layout

STEPS = 24  # of each table, in a rollout
BATCHES = 2  # that are learned while the tables make one step: the last rollout, once
SNAPSHOTS = 12  # earlier policies, at even steps through the run
SETTLING = 200  # random steps, so that the tables are at all stages of their games
FIRST_SEED = 2**42  # benchmarks use small ones


@dataclass(frozen=True)
class Plan:
    """What must stay the same when a run is resumed."""

    game: str
    width: int
    exploits: bool  # whether it plays only against the policy that it starts from


class Run:
    def __init__(self, plan: Plan, tables: int, device: torch.device, seed: int) -> None:
        book, exploits, width = find_game(plan.game), plan.exploits, plan.width
        self._dice, self._dtype = Random(FIRST_SEED + seed), stop_layout(book)
        self._exploits = exploits
        torch.manual_seed(self._dice.getrandbits(63))
        shape, pinned = (tables, self._dtype.itemsize // 2), device.type == "cuda"
        self._latest = torch.zeros(shape, dtype=torch.int16, pin_memory=pinned)
        stops = self._latest.numpy().view(self._dtype)[:, 0]
        laid = lay_tables(book, tables, self._dice, exploits)
        self._tables = Tables(book, laid, stops, self._dice)
        self._mixed = tables if exploits else tables // MIXED
        samples, luck = [], np.random.default_rng(self._dice.getrandbits(63))
        for _ in range(SETTLING):
            _finish(self._tables.start_step(luck.integers(np.maximum(stops["count"], 1))))
            samples.append(self._latest[luck.integers(tables, size=256)])
        seen = Stops(torch.cat(samples), self._dtype)
        self.policy, self.value = Policy(seen, width).to(device), Value(seen, width).to(device)
        self._frozen, self._snapshots = deepcopy(self.policy), []
        self._rollout = Rollout(STEPS, self._latest.to(device))
        learned = Rollout(STEPS, self._latest.to(device))
        self.learner = Learner(self.policy, self.value, learned, self._dtype, tables // 2)
        self._has_rollout = False
        self.decisions = 0
        self._wins = torch.zeros(2, device=device)  # against the yardstick, and a fair share

    def state(self) -> dict[str, Any]:
        parts = {"policy": self.policy, "value": self.value, "adam": self.learner.adam}
        kept = {"snapshots": self._snapshots, "decisions": self.decisions}
        return {name: part.state_dict() for name, part in parts.items()} | kept

    def use_bfloat16(self) -> None:
        self.policy.in_bfloat16 = self.value.in_bfloat16 = self._frozen.in_bfloat16 = True

    def start_from(self, policy: Arrays, value: Arrays) -> None:
        self.policy.adopt(policy)
        self.value.adopt(value)

    def resume(self, state: dict[str, Any]) -> None:
        self.policy.load_state_dict(state["policy"])
        self.value.load_state_dict(state["value"])
        own = self.learner.adam.state_dict()  # whose settings suit this device
        self.learner.adam.load_state_dict(own | {"state": state["adam"]["state"]})
        self._snapshots, self.decisions = state["snapshots"], state["decisions"]

    def wins_over_par(self) -> float:
        """Since the last call: of one learner among `normal`s, or among those that it exploits."""
        ratio = float(self._wins[0] / self._wins[1])
        self._wins.zero_()
        return ratio

    def advance(self, rate: float, progress: float) -> None:
        """Play one rollout, and meanwhile learn from the last."""
        self.learner.schedule(rate, progress, 1 if self._exploits else progress)
        if len(self._snapshots) <= (0 if self._exploits else progress * SNAPSHOTS):
            self._snapshots.append({k: v.half().cpu() for k, v in self.policy.state_dict().items()})
        self._frozen.load_state_dict(self._dice.choice(self._snapshots[-SNAPSHOTS // 2 :]))
        batches = self._batches()
        for t in range(STEPS):
            stepping = self._tables.start_step(self._choose(t, self._look(t)).cpu().numpy())
            for _ in range(BATCHES if self._has_rollout else 0):
                self.learner.learn(next(batches))
            _finish(stepping)
        self._look(STEPS)
        self._rollout.settle(self._dtype)
        self._count()
        for name, tensor in vars(self._rollout).items():
            getattr(self.learner.rollout, name).copy_(tensor)
        self._has_rollout = True

    def _batches(self) -> Iterator[Tensor]:
        choices = self._rollout.choices
        while True:
            yield from torch.randperm(choices.numel(), device=choices.device).view(2 * STEPS, -1)

    @torch.no_grad()
    def _look(self, t: int) -> Tensor:
        numbers = self._rollout.stops[t].copy_(self._latest, non_blocking=True)
        stops = Stops(numbers, self._dtype)
        self._rollout.values[t] = self.value(stops, stops.secrets).exp()
        return numbers

    @torch.no_grad()
    def _choose(self, t: int, numbers: Tensor) -> Tensor:
        log_odds, _ = self.policy(Stops(numbers, self._dtype))
        mixed, own = Stops(numbers[: self._mixed], self._dtype), log_odds[: self._mixed]
        own.copy_(torch.where(mixed.roles[:, :1] == Role.FROZEN, self._frozen(mixed)[0], own))
        noise = torch.empty_like(log_odds).exponential_().clamp(min=1e-30).log()
        choices = self._rollout.choices[t] = (log_odds - noise).argmax(-1)
        self._rollout.log_odds[t] = log_odds.gather(-1, choices[:, None])[:, 0]
        return choices

    def _count(self) -> None:
        stops = Stops(self._rollout.stops, self._dtype)
        self.decisions += int(stops.learns[:-1].sum())
        yardstick = (stops.roles == (Role.FROZEN if self._exploits else Role.HEURISTIC)).sum(-1)
        players = stops.present.sum(-1)
        counted = (stops.ended[1:] & (yardstick == players - 1)[:-1]).float()
        learner = (stops.roles == Role.LEARNER) & stops.present
        self._wins[0] += (counted * (self._rollout.returns[:, :, 0] * learner[:-1]).sum(-1)).sum()
        self._wins[1] += (counted / players[:-1]).sum()


def _finish(parts: list[Future[None]]) -> None:
    for part in parts:
        part.result()
