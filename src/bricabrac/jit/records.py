"""States as NumPy records, declared as protocols so that the type checker knows their fields."""

from functools import cache
from types import SimpleNamespace
from typing import Annotated, Any, get_type_hints

import numpy as np
from numpy.typing import NDArray

Int = Annotated[int, "i2"]
Long = Annotated[int, "i8"]
Float = Annotated[float, "f8"]
Layout = np.dtype[np.void]
Ints = NDArray[Any]
Floats = Ints
# Compiled code works on records, but a record does not keep its memory alive, and passing one
# from Python is slow. So Python owns arrays of records; a box is an array of one.
Records = NDArray[Any]
Box = Records
# For `multiply`.
LANES = 16  # a matrix's width is a multiple of this
SIXTEEN_BITS = -1 << 8  # a mask that rounds a float32 down to 16 significant bits


@cache  # Numba is slow to work out the type of a dtype that it has not seen
def layout(protocol: type, **named: Layout) -> Layout:
    """The dtype of a protocol's annotated fields. The fields of its base classes come first.

    A field whose type differs from game to game is annotated with a name, and `named` gives its
    type. For example, `state=book.state` is the type of `trial: Annotated[State, "state"]`.
    """
    fields = []
    for name, hint in get_type_hints(protocol, include_extras=True).items():
        if not hasattr(hint, "__metadata__"):
            raise TypeError(f"{protocol.__name__}.{name} needs a type with a size, such as Int")
        kind, *shape = hint.__metadata__
        fields.append((name, named.get(kind, kind), *shape))
    return np.dtype(fields, align=True)


def offset(dtype: Layout, field: str) -> int:
    assert dtype.fields
    return dtype.fields[field][1]


def unpack(box: Box) -> Any:
    """A boxed record as an object that plain Python reads quickly. Its arrays are not copies."""
    return SimpleNamespace(**dict(zip(box.dtype.names or (), box.item(0), strict=True)))


class _Fields:
    def __init__(self, box: Box) -> None:
        self._box = box

    def __getattr__(self, name: str) -> object:
        if name.startswith("_") or name not in (self._box.dtype.fields or ()):
            raise AttributeError(name)
        field = self._box[name]
        value = vars(self)[name] = field.item() if field.ndim == 1 else field[0]
        return value


def fields_of(box: Box) -> Any:
    """A boxed record as an object that reads each field on first use. The box must never change."""
    return _Fields(box)


def clone(box: Box) -> Box:
    """A copy of a box. NumPy's `copy` goes field by field, and is ten times slower."""
    return np.frombuffer(bytearray(box.tobytes()), box.dtype)
