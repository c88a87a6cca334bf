"""The policy and value networks in PyTorch. `bots/expert/networks.py` runs them in play."""

from typing import Self

import torch
from torch import Tensor, nn

from bricabrac.bots.expert.networks import OPTION_WIDTH, Arrays
from bricabrac.engine.contract import Rulebook
from bricabrac.engine.scratch import MAX_SEATS

NEVER = -1e4  # log odds that rule something out


class Scaling(nn.Module):
    """Scales whole numbers of any size to about 1. An export folds this into the next layer."""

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


def _counts(book: Rulebook) -> tuple[int, int, int]:
    """How many inputs a position, an option and the secrets each have."""
    assert book.expert
    position, option, secrets = book.expert.POSITION, book.expert.OPTION, book.expert.SECRETS
    return position.itemsize // 2, option.itemsize // 2, secrets.itemsize // 2


class Trunk(nn.Module):
    """Three layers, which are most of a network's work."""

    def __init__(self, inputs: int, widths: tuple[int, int, int]) -> None:
        super().__init__()
        self.scaling = Scaling(inputs)
        self.first, self.second, self.third = map(_layer, (inputs, *widths), widths)

    def read(self, inputs: Tensor) -> Tensor:
        return self.third(self.second(self.first(self.scaling(inputs)).relu()).relu()).relu()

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
    def adopt(self, exported: Arrays) -> Self:
        """Take on the weights of an exported network.

        If that network is narrower, the extra neurons here start with no effect on the output.
        """
        arrays = {name: self.scaling.mean.new_tensor(array) for name, array in exported.items()}
        self._unfold(arrays)
        for name, layer in self._layers():
            inputs, outputs = arrays[f"{name}.weights"].shape
            layer.weight[:outputs] = 0
            layer.weight[:outputs, :inputs] = arrays[f"{name}.weights"].T
            layer.bias[:outputs] = arrays[f"{name}.bias"]
        return self

    def _layers(self) -> list[tuple[str, nn.Linear]]:
        return [(name, part) for name, part in self.named_children() if isinstance(part, nn.Linear)]

    def _fold(self, arrays: dict[str, Tensor]) -> None:
        self.scaling.fold(arrays, "first")

    def _unfold(self, arrays: dict[str, Tensor]) -> None:
        self.scaling.unfold(arrays, "first")


class Policy(Trunk):
    def __init__(self, book: Rulebook, width: int) -> None:
        position, option, _ = _counts(book)
        super().__init__(position, (width, width // 2, width // 2))
        self.context = _layer(width // 2, OPTION_WIDTH + option, 0.1)
        self.option, self.blend = _layer(option, OPTION_WIDTH), _layer(OPTION_WIDTH, OPTION_WIDTH)
        self.odds = _layer(OPTION_WIDTH, 1, 0.1)
        self.option_scaling = Scaling(option)

    def fit(self, positions: Tensor, options: Tensor) -> None:
        self.scaling.fit(positions)
        self.option_scaling.fit(options, centred=False)

    def forward(self, position: Tensor, options: Tensor, offered: Tensor) -> Tensor:
        """The options' log odds. A place that is not `offered` gets 0."""
        reading, (rows, columns) = self.read(position), offered.nonzero().T
        context = self.context(reading).index_select(0, rows)
        inputs = self.option_scaling(options[rows, columns])
        offsets, weights = context.split([OPTION_WIDTH, inputs.shape[-1]], -1)
        rated = self.odds(self.blend((self.option(inputs) + offsets).relu()).relu())[:, 0]
        rated = rated + (inputs * weights).sum(-1)
        return rated.new_zeros(offered.shape).index_put((rows, columns), rated)

    def hidden_weights(self) -> list[Tensor]:
        return [
            *super().hidden_weights(),
            self.context.weight,
            self.option.weight,
            self.blend.weight,
        ]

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
    def __init__(self, book: Rulebook, width: int) -> None:
        position, _, secrets = _counts(book)
        super().__init__(position + secrets, (2 * width, width, width))
        self.last = _layer(width, 2 * MAX_SEATS, 0.1)

    def fit(self, positions: Tensor, secrets: Tensor) -> None:
        self.scaling.fit(torch.cat([positions, secrets], -1))

    def forward(self, position: Tensor, secrets: Tensor, players: Tensor) -> Tensor:
        """The logarithms of each seat's chance and share of points, in the order of the inputs."""
        odds = self.last(self.read(torch.cat([position, secrets], -1))).unflatten(
            -1, (2, MAX_SEATS)
        )
        absent = torch.arange(MAX_SEATS, device=odds.device) >= players[:, None, None]
        return odds.masked_fill(absent, NEVER).log_softmax(-1)
