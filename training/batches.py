"""Lessons as tensors, on a GPU if there is one."""

import numpy as np
import torch
from torch import Tensor

from bricabrac.jit import Layout, Records

Batch = dict[str, Tensor]  # a tensor for each field of a `Choice` or an `Outlook`
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def _rows(lessons: Records) -> Tensor:
    """The lessons as a tensor, with one row of bytes for each."""
    return torch.from_numpy(lessons[:, None].view(np.uint8)).to(DEVICE)


def _fields(rows: Tensor, dtype: Layout) -> Batch:
    """Split rows of bytes into their fields. A nested record of inputs becomes a row of numbers."""
    batch = {}
    for name, (field, start, *_) in (dtype.fields or {}).items():
        kind, more = ("int16", [-1]) if field.base.names else (field.base.name, [])
        numbers = rows[:, start : start + field.itemsize].contiguous().view(getattr(torch, kind))
        batch[name] = numbers.view(len(rows), *field.shape, *more)
    return batch


def as_batch(lessons: Records) -> Batch:
    return _fields(_rows(lessons), lessons.dtype)


class Shelf:
    """A replay buffer of the latest lessons.

    A lesson costs far more to make than to learn, so each is learned several times.
    """

    def __init__(self, dtype: Layout, size: int) -> None:
        self._rows = torch.empty(size, dtype.itemsize, dtype=torch.uint8, device=DEVICE)
        self._dtype, self._count = dtype, 0

    def add(self, lessons: Records) -> None:
        places = torch.arange(self._count, self._count + len(lessons), device=DEVICE)
        self._rows[places % len(self._rows)] = _rows(lessons)
        self._count += len(lessons)

    def draw(self, size: int) -> Batch:
        places = torch.randint(min(self._count, len(self._rows)), [size], device=DEVICE)
        return _fields(self._rows.index_select(0, places), self._dtype)
