"""Proximal policy optimisation, with one value for all seats."""

from collections.abc import Callable
from functools import cached_property

import torch
from torch import Tensor
from torch.nn.functional import poisson_nll_loss

from bricabrac.bots.expert.networks import POINTS_WORTH
from bricabrac.engine.scratch import MAX_SEATS
from bricabrac.jit import Layout
from training.models import Policy, Value
from training.muon import Muon
from training.stops import Stops

TRACE = 0.85  # the lambda of the returns, for each stop
CLIP = 0.2
# From the start of a run to its end. A move that is better by the temperature, in win chance, comes
# to be played e times as often. Sealed moves stay warmer, since colder mixes chase each other
# in circles.
TEMPERATURE, SEALED_TEMPERATURE = (0.012, 0.0015), (0.03, 0.006)
DECAY = 0.01
GUESSING = 0.01  # how much the policy cares for its guess at the secrets
BLIND = 0.3  # the share of positions that the value learns to judge without the secrets


class Rollout:
    """By step and table. Values and returns are in the order of each stop's inputs."""

    def __init__(self, steps: int, stops: Tensor) -> None:
        shape, device = (steps, len(stops)), stops.device
        self.stops = stops.new_zeros(steps + 1, *stops.shape)
        self.values = torch.zeros(steps + 1, len(stops), 2, MAX_SEATS, device=device)
        self.choices = torch.zeros(shape, dtype=torch.long, device=device)
        self.log_odds, self.gains = torch.zeros(2, *shape, device=device)
        self.returns = torch.zeros(*shape, 2, MAX_SEATS, device=device)

    def settle(self, dtype: Layout) -> None:
        """Work out the returns, and what each choice gained for its seat."""
        stops = Stops(self.stops, dtype)
        seats = stops.seats[:, :, None].expand_as(self.values)
        values = torch.zeros_like(self.values).scatter(-1, seats, self.values)
        outcomes, later = stops.outcomes(), values[-1]
        for t in reversed(range(len(self.choices))):
            ended = stops.ended[t + 1, :, None, None]
            later = torch.where(ended, outcomes[t + 1], values[t + 1].lerp(later, TRACE))
            self.returns[t] = later.gather(-1, seats[t])
        wins, points = (self.returns - self.values[:-1])[..., 0].unbind(-1)
        self.gains.copy_(wins + POINTS_WORTH * points)


class Learner:
    """Learns from `rollout`, whose tensors must be changed in place."""

    def __init__(self, policy: Policy, value: Value, rollout: Rollout, dtype: Layout, batch: int):
        self._policy, self._value, self.rollout, self._dtype = policy, value, rollout, dtype
        device = rollout.stops.device
        self._rows = torch.zeros(batch, dtype=torch.long, device=device)
        self._rate, self._temperatures = (
            torch.zeros((), device=device),
            torch.zeros(2, device=device),
        )
        hidden = [*policy.hidden_weights(), *value.hidden_weights()]
        every = [*policy.parameters(), *value.parameters()]
        self._muon = Muon(hidden, self._rate, DECAY)
        self.adam = torch.optim.AdamW(
            [part for part in every if id(part) not in map(id, hidden)],
            self._rate,
            betas=(0.9, 0.99),
            eps=1e-7,
            weight_decay=DECAY,
            fused=device.type == "cuda",
            capturable=device.type == "cuda",
        )
        self.entropies = torch.zeros(2, device=device)  # of open and of sealed moves, lately

    def schedule(self, rate: float, progress: float, tempering: float) -> None:
        """`progress` and `tempering` run from 0 to 1."""
        self._rate.fill_(rate * min(1, 0.1 + 500 * progress, 0.01 + 1.3 * (1 - progress)))
        self.adam.param_groups[0]["lr"] = self._rate  # a checkpoint brings its own
        for i, (first, last) in enumerate((TEMPERATURE, SEALED_TEMPERATURE)):
            self._temperatures[i] = first * (last / first) ** min(1, 1.3 * tempering)

    def learn(self, rows: Tensor) -> None:
        self._rows.copy_(rows)
        self._run()

    @cached_property
    def _run(self) -> Callable[[], None]:
        """On a GPU a step is recorded, as starting its kernels takes longer than running them."""
        if not self._rows.is_cuda:
            return self._step
        warming, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()
        warming.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(warming):
            for _ in range(3):
                self._step()
        torch.cuda.current_stream().wait_stream(warming)
        self._policy.zero_grad()
        self._value.zero_grad()
        with torch.cuda.graph(graph):
            self._step()
        return graph.replay

    def _step(self) -> None:
        self._policy.zero_grad()
        self._value.zero_grad()
        stops = Stops(self._pick(self.rollout.stops), self._dtype)
        (self._policy_loss(stops) + self._value_loss(stops)).backward()
        for model in (self._policy, self._value):
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        self.adam.step()
        self._muon.step()

    def _pick(self, by_step_and_table: Tensor) -> Tensor:
        return by_step_and_table.flatten(0, 1).index_select(0, self._rows)

    def _policy_loss(self, stops: Stops) -> Tensor:
        rollout, (log_odds, guess) = self.rollout, self._policy(stops)
        chosen = log_odds.gather(-1, self._pick(rollout.choices)[:, None])[:, 0]
        ratio = ((chosen - self._pick(rollout.log_odds)) * stops.learns).exp()
        gains = self._pick(rollout.gains)
        gain = torch.minimum(ratio * gains, ratio.clamp(1 - CLIP, 1 + CLIP) * gains)
        entropy = -(log_odds.exp() * log_odds).sum(-1)
        kinds = torch.stack([~stops.sealed, stops.sealed], -1) * stops.learns[:, None]
        self.entropies.copy_((entropy.detach()[:, None] * kinds).sum(0) / kinds.sum(0).clamp(min=1))
        temperature = (kinds * self._temperatures).sum(-1)
        misses = poisson_nll_loss(guess, stops.secrets.float(), reduction="none").sum(-1)
        return (GUESSING * misses - 10 * (gain * stops.learns + temperature * entropy)).mean()

    def _value_loss(self, stops: Stops) -> Tensor:
        sighted = torch.rand(len(self._rows), 1, device=self._rows.device) > BLIND
        log_shares = self._value(stops, stops.secrets * sighted)
        return -(self._pick(self.rollout.returns) * log_shares).sum((1, 2)).mean()
