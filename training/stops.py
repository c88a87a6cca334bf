"""The tables' stops as a tensor, with the fields of `tables.Stop`."""

import math

import torch
from torch import Tensor

from bricabrac.engine.scratch import MAX_SEATS
from bricabrac.jit import Layout, offset
from training.tables import WIDTH, Role


class Stops:
    def __init__(self, numbers: Tensor, dtype: Layout) -> None:
        def field(name: str) -> Tensor:
            return numbers.narrow(-1, offset(dtype, name) // 2, dtype[name].itemsize // 2)

        self.position, self.secrets = field("position"), field("secrets")
        self.options = field("options").unflatten(-1, (WIDTH, -1))
        self.seats, self.roles, self.scores = field("seats").long(), field("roles"), field("scores")
        self.sealed, self.ended = field("sealed")[..., 0] > 0, field("ended")[..., 0] > 0
        self.offered = torch.arange(WIDTH, device=numbers.device) < field("count")
        self.present = torch.arange(MAX_SEATS, device=numbers.device) < field("players")
        self.learns = self.offered[..., 0] & (self.roles[..., 0] == Role.LEARNER)

    def outcomes(self) -> Tensor:
        """Each seat's share of the win and of all points, where a game has ended."""
        scores = self.scores.float().masked_fill(~self.present, -math.inf)
        best = (scores == scores.amax(-1, keepdim=True)).float()
        both = torch.stack([best, (scores + 1).clamp(min=0)], -2)
        return both / both.sum(-1, keepdim=True)
