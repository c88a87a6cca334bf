"""Lessons as tensors."""

import numpy as np
import torch
from torch import Tensor

from bricabrac.jit import Layout, Records

Batch = dict[str, Tensor]  # by the fields of a `Choice` or an `Outlook`


def as_batch(lessons: Records) -> Batch:
    """A record of inputs becomes a row of numbers."""
    batch = {}
    for name in lessons.dtype.names or ():
        column = lessons[name]
        batch[name] = torch.from_numpy(
            column[..., None].view(np.int16) if column.dtype.names else column
        )
    return batch


class Shelf:
    """The latest lessons. They cost far more to make than to learn, so each is learned often."""

    def __init__(self, dtype: Layout, size: int) -> None:
        self._bytes, self._dtype, self._count = np.empty((size, dtype.itemsize), np.uint8), dtype, 0

    def add(self, lessons: Records) -> None:
        places = np.arange(self._count, self._count + len(lessons)) % len(self._bytes)
        self._bytes[places] = lessons.view(np.uint8).reshape(len(lessons), self._dtype.itemsize)
        self._count += len(lessons)

    def draw(self, size: int) -> Batch:
        places = torch.randint(min(self._count, len(self._bytes)), [size]).numpy()
        return as_batch(self._bytes[places].view(self._dtype)[:, 0])
