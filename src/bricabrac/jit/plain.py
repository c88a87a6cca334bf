"""The functions of `native.py` in plain Python, for debuggers and coverage.

As in compiled code, a record's fields are attributes, and small integers widen when they are read.
"""

import hashlib
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np

from bricabrac.jit.records import SIXTEEN_BITS, Floats, Ints, Layout, offset

F = TypeVar("F", bound=Callable[..., object])
_implementations: dict[tuple[object, Layout], Callable[..., object]] = {}


class _Array(np.ndarray):
    def __getitem__(self, key: Any) -> Any:
        return _as_compiled(super().__getitem__(key))

    def __iter__(self) -> Iterator[Any]:
        return (self[i] for i in range(len(self)))


class _Record:
    _fields: np.void

    def __init__(self, fields: np.void) -> None:
        vars(self)["_fields"] = fields

    def __getattr__(self, name: str) -> object:
        if name not in (self._fields.dtype.names or ()):
            raise AttributeError(name)
        value = _as_compiled(self._fields[name])
        if isinstance(value, _Array | _Record):  # views never go stale, so keep them
            vars(self)[name] = value
        return value

    def __setattr__(self, name: str, value: int | float) -> None:
        self._fields[name] = value

    def __repr__(self) -> str:
        return repr({name: getattr(self, name) for name in self._fields.dtype.names or ()})


def _as_compiled(value: object) -> object:
    if isinstance(value, np.signedinteger):
        return int(value)
    if isinstance(value, np.void):
        return _Record(value)
    if isinstance(value, tuple) and hasattr(value, "_make"):
        return value._make(map(_as_compiled, value))
    return value.view(_Array) if type(value) is np.ndarray else value


def compiled(function: F) -> F:
    @wraps(function)
    def run(*args: object) -> object:
        with np.errstate(over="ignore"):  # the random streams wrap round
            return function(*map(_as_compiled, args))

    return cast(F, run)


def is_compiled(function: object) -> bool:
    return hasattr(function, "__wrapped__")


def bind(function: F, *_examples: object) -> F:
    return function


def stub(_name: str) -> Callable[..., object]:
    def function(s: _Record, *args: object) -> object:
        return _implementations[function, s._fields.dtype](s, *args)

    return function


def implement(stub: Callable[..., object], state: Layout, function: Callable[..., object]) -> None:
    _implementations[stub, state] = function


def copy(source: _Record, target: _Record) -> None:
    copy_head(source, target, source._fields.nbytes)


def copy_head(source: _Record, target: _Record, length: int) -> None:
    dtype = source._fields.dtype
    for name in dtype.names or ():
        target._fields[name] = source._fields[name] if offset(dtype, name) < length else 0


def clear(record: _Record) -> None:
    copy_head(record, record, 0)


def ints_of(record: _Record) -> Ints:
    return np.frombuffer(record._fields.tobytes(), np.int16).view(_Array)


def fingerprint(record: _Record) -> int:
    return int.from_bytes(hashlib.sha256(record._fields.tobytes()).digest()[:7])


def multiply(layer: Any, inputs: Floats, outputs: Floats) -> None:
    """Run one layer of a network: `outputs = inputs @ weights + bias`.

    The inputs are whole numbers or floats. Negative floats count as 0, which applies the ReLU of
    the layer before. There must be at least eight inputs. They may share memory with the outputs.
    """
    weights = (np.asarray(layer.weights, np.uint32) << 16).view(np.float32)
    numbers = np.asarray(inputs)[: len(weights)]
    if numbers.dtype == np.float32:
        numbers = (numbers.view(np.int32).clip(0) & SIXTEEN_BITS).view(np.float32)
    outputs[: len(layer.bias)] = (numbers[:, None] * weights).sum(axis=0) + layer.bias
