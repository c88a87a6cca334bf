"""The policy and the value in PyTorch. `bots/expert/networks.py` is their compiled twin."""

import torch
from torch import Tensor, nn

from bricabrac.bots.expert.networks import OPTION_WIDTH, Arrays
from bricabrac.engine.scratch import MAX_SEATS
from training.stops import Stops
from training.tables import WIDTH, Role

NEVER = -1e4  # as log odds


class Scaling(nn.Module):
    """Brings whole numbers of any size to about 1. Exports fold it into the next layer."""

    mean: Tensor
    factor: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("factor", torch.ones(width))

    def fit(self, samples: Tensor, centred: bool = True) -> None:
        x = samples.float()
        self.mean.copy_(x.mean(0) * centred)
        self.factor.copy_((x.square().sum(0) / (x != 0).sum(0).clamp(min=1)).clamp(min=1).rsqrt())

    def forward(self, x: Tensor) -> Tensor:
        return torch.addcmul(-self.mean * self.factor, x, self.factor)

    def fold(self, arrays: dict[str, Tensor], layer: str) -> None:
        weights = arrays[f"{layer}.weights"] = arrays[f"{layer}.weights"] * self.factor[:, None]
        arrays[f"{layer}.bias"] = arrays[f"{layer}.bias"] - (self.mean[:, None] * weights).sum(0)

    def unfold(self, arrays: dict[str, Tensor], layer: str) -> None:
        weights = arrays[f"{layer}.weights"]
        arrays[f"{layer}.weights"] = weights / self.factor[:, None]
        arrays[f"{layer}.bias"] = arrays[f"{layer}.bias"] + (self.mean[:, None] * weights).sum(0)


def _layer(inputs: int, outputs: int, gain: float = 2**0.5) -> nn.Linear:
    layer = nn.Linear(inputs, outputs)
    nn.init.orthogonal_(layer.weight, gain)
    nn.init.zeros_(layer.bias)
    return layer


def _worth_rating(offered: Tensor) -> Tensor:
    """A GPU rates the blank options too, since a recorded step needs fixed shapes."""
    if offered.is_cuda:
        return torch.arange(offered.numel(), device=offered.device)
    return offered.flatten().nonzero()[:, 0]


class Trunk(nn.Module):
    """Three layers, which are most of a network's work."""

    def __init__(self, inputs: int, widths: tuple[int, int, int]) -> None:
        super().__init__()
        self.scaling, self.in_bfloat16 = Scaling(inputs), False
        self.first, self.second, self.third = map(_layer, (inputs, *widths), widths)

    def read(self, inputs: Tensor, offsets: Tensor | None = None) -> Tensor:
        with torch.autocast("cpu", enabled=self.in_bfloat16):
            x = self.first(self.scaling(inputs))
            x = x if offsets is None else x + offsets.to(x.dtype)
            return self.third(self.second(x.relu()).relu()).relu().float()

    def hidden_weights(self) -> list[Tensor]:
        return [layer.weight for layer in (self.first, self.second, self.third)]

    def export(self) -> Arrays:
        arrays = {}
        for name, layer in self._layers():
            arrays[f"{name}.weights"] = layer.weight.detach().T.clone()
            arrays[f"{name}.bias"] = layer.bias.detach().clone()
        self._fold(arrays)
        return {name: array.cpu().numpy() for name, array in arrays.items()}

    @torch.no_grad()
    def adopt(self, exported: Arrays) -> None:
        """Become that network. If it is narrower, the extra neurons start with no say."""
        arrays = {name: self.scaling.mean.new_tensor(array) for name, array in exported.items()}
        self._unfold(arrays)
        for name, layer in self._layers():
            inputs, outputs = arrays[f"{name}.weights"].shape
            layer.weight[:outputs] = 0
            layer.weight[:outputs, :inputs] = arrays[f"{name}.weights"].T
            layer.bias[:outputs] = arrays[f"{name}.bias"]

    def _layers(self) -> list[tuple[str, nn.Linear]]:
        return [(name, part) for name, part in self.named_children() if isinstance(part, nn.Linear)]

    def _fold(self, arrays: dict[str, Tensor]) -> None:
        self.scaling.fold(arrays, "first")

    def _unfold(self, arrays: dict[str, Tensor]) -> None:
        self.scaling.unfold(arrays, "first")


class Policy(Trunk):
    def __init__(self, stops: Stops, width: int) -> None:
        super().__init__(stops.position.shape[-1], (width, width // 2, width // 2))
        inputs = stops.options.shape[-1]
        self.context = _layer(width // 2, OPTION_WIDTH + inputs, 0.1)
        self.option, self.odds = _layer(inputs, OPTION_WIDTH), _layer(OPTION_WIDTH, 1, 0.1)
        self.guess = _layer(width // 2, stops.secrets.shape[-1], 0.1)
        self.option_scaling = Scaling(inputs)
        self.scaling.fit(stops.position)
        self.option_scaling.fit(stops.options[stops.offered], centred=False)

    def forward(self, stops: Stops) -> tuple[Tensor, Tensor]:
        """The logarithms of the options' probabilities, and of the secrets' expected values."""
        reading = self.read(stops.position)
        places = _worth_rating(stops.offered)
        context = self.context(reading).index_select(0, places // WIDTH)
        options = self.option_scaling(stops.options.flatten(0, 1).index_select(0, places))
        offsets, weights = context.split([OPTION_WIDTH, options.shape[-1]], -1)
        rated = self.odds((self.option(options) + offsets).relu())[:, 0]
        rated = rated + (options * weights).sum(-1)
        odds = rated.new_zeros(stops.offered.numel()).scatter(0, places, rated).view(-1, WIDTH)
        return odds.masked_fill(~stops.offered, NEVER).log_softmax(-1), self.guess(reading)

    def hidden_weights(self) -> list[Tensor]:
        return [*super().hidden_weights(), self.context.weight, self.option.weight]

    def _fold(self, arrays: dict[str, Tensor]) -> None:
        super()._fold(arrays)
        self.option_scaling.fold(arrays, "option")
        for name in ("context.weights", "context.bias"):
            arrays[name][..., OPTION_WIDTH:] *= self.option_scaling.factor

    def _unfold(self, arrays: dict[str, Tensor]) -> None:
        super()._unfold(arrays)
        self.option_scaling.unfold(arrays, "option")
        for name in ("context.weights", "context.bias"):
            arrays[name][..., OPTION_WIDTH:] /= self.option_scaling.factor


class Value(Trunk):
    """In training it is also told which seats do not learn. Exported, it takes all to learn."""

    def __init__(self, stops: Stops, width: int) -> None:
        super().__init__(
            stops.position.shape[-1] + stops.secrets.shape[-1], (2 * width, width, width)
        )
        self.last = _layer(width, 2 * MAX_SEATS, 0.1)
        self.roles = nn.Parameter(torch.zeros(2 * MAX_SEATS, 2 * width))
        self.scaling.fit(torch.cat([stops.position, stops.secrets], -1))

    def forward(self, stops: Stops, secrets: Tensor) -> Tensor:
        """The logarithms of each seat's chance and share of points, in the order of the inputs."""
        roles = torch.cat([stops.roles == Role.FROZEN, stops.roles == Role.HEURISTIC], -1)
        reading = self.read(torch.cat([stops.position, secrets], -1), roles.float() @ self.roles)
        odds = self.last(reading).unflatten(-1, (2, MAX_SEATS))
        return odds.masked_fill(~stops.present[:, None], NEVER).log_softmax(-1)
