"""Teaches a network its lessons, and keeps an average of its weights, which plays better."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any, Generic, TypeVar

import torch
from torch import Tensor

from training.batches import Batch
from training.models import NEVER, Policy, Trunk, Value
from training.muon import Muon

T = TypeVar("T", bound=Trunk)
# Softmax temperatures, in win chance. The policy learns to play a move e times as often if it is
# better by this much.
TEMPERATURE, SEALED_TEMPERATURE = 0.004, 0.005
# With opponents, this is the temperature for sealed moves, and the odds start from how often the
# opponents make each move. With a lower one, the policy drifts to a convention of its own, and the
# search then predicts strangers badly.
CUSTOMARY_TEMPERATURE = 0.04
DECAY = 0.01
MEMORY = 150  # the weights are averaged over about this many steps


def policy_loss(policy: Policy, choices: Batch, customary: bool) -> Tensor:
    """The loss that pulls the policy's log odds toward each move's worth over the temperature.

    Each move is weighted by how often the policy plays it, and corrected for how likely it was to
    be tried.
    """
    tried = choices["chances"] > 0
    odds = policy(choices["position"], choices["options"], tried)
    sealed_temperature = CUSTOMARY_TEMPERATURE if customary else SEALED_TEMPERATURE
    temperature = torch.where(choices["sealed"] > 0, sealed_temperature, TEMPERATURE)[:, None]
    customs = choices["customs"].log() * customary
    with torch.no_grad():
        weights = torch.where(tried, odds - choices["chances"].log(), NEVER).softmax(-1)
        surplus = (choices["worths"] - temperature * (odds - customs)) * tried
        pull = weights * (surplus - (weights * surplus).sum(-1, keepdim=True))
    return -10 * (pull * odds).sum(-1).mean()


def value_loss(value: Value, outlooks: Batch) -> Tensor:
    log_shares = value(outlooks["position"], outlooks["secrets"], outlooks["players"])
    return -(outlooks["shares"] * log_shares).sum((1, 2)).mean()


class Learner(Generic[T]):
    def __init__(self, network: T, loss: Callable[[T, Batch], Tensor]) -> None:
        self._network, self._loss, self.average = network, loss, deepcopy(network)
        hidden = network.hidden_weights()
        others = [part for part in network.parameters() if id(part) not in map(id, hidden)]
        self._muon = Muon(hidden, DECAY)
        self._adam = torch.optim.AdamW(others, betas=(0.9, 0.99), eps=1e-7, weight_decay=DECAY)
        self._steps = 0

    def learn(self, batch: Batch, rate: float) -> None:
        self._steps += 1
        rate *= min(1, self._steps / 50)
        self._network.zero_grad()
        self._loss(self._network, batch).backward()
        torch.nn.utils.clip_grad_norm_(self._network.parameters(), 1.0)
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        self._muon.step(rate)
        for mean, now in zip(self.average.parameters(), self._network.parameters(), strict=True):
            mean.data.lerp_(now.data, 1 / min(MEMORY, 1 + self._steps / 10))

    def state(self) -> dict[str, Any]:
        parts = {"network": self._network, "average": self.average, "adam": self._adam}
        return {name: part.state_dict() for name, part in parts.items()} | {"steps": self._steps}

    def resume(self, state: dict[str, Any]) -> None:
        self._network.load_state_dict(state["network"])
        self.average.load_state_dict(state["average"])
        self._adam.load_state_dict(state["adam"])
        self._steps = state["steps"]
