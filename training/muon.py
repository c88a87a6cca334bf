"""Muon: momentum whose singular values are all set to about 1.

PyTorch's own works in bfloat16, which most processors are very slow at.
"""

from collections.abc import Sequence

import torch
from torch import Tensor

MOMENTUM = 0.9
QUINTIC = 3.4445, -4.7750, 2.0315  # five rounds of this take a singular value from near 0 to near 1


def orthogonalise(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalise(matrix.T).T
    x, (a, b, c) = matrix / matrix.norm().clamp(min=1e-12), QUINTIC
    for _ in range(5):
        square = x @ x.T
        x = torch.addmm(x, torch.addmm(square, square, square, beta=b, alpha=c), x, beta=a)
    return x


class Muon:
    def __init__(self, matrices: Sequence[Tensor], decay: float) -> None:
        self._matrices, self._decay = matrices, decay
        self._momenta = [torch.zeros_like(matrix) for matrix in matrices]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for matrix, momentum in zip(self._matrices, self._momenta, strict=True):
            assert matrix.grad is not None
            momentum.lerp_(matrix.grad, 1 - MOMENTUM)
            change = orthogonalise(matrix.grad.lerp(momentum, MOMENTUM))
            size = 0.2 * max(matrix.shape) ** 0.5  # as large as Adam's steps
            matrix.sub_(rate * (size * change + self._decay * matrix))
