"""Compiling with Numba. This reaches into its internals, so pyproject.toml caps its version."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba import extending

from bricabrac.jit import vectors
from bricabrac.jit.cache import Cache
from bricabrac.jit.dependencies import note_implementation
from bricabrac.jit.linking import CalleeCompiler
from bricabrac.jit.records import Floats, Ints, Layout

F = TypeVar("F", bound=Callable[..., object])
FOR_PYTHON = {"no_cfunc_wrapper": True}
FOR_CALLERS = FOR_PYTHON | {"no_cpython_wrapper": True, "pipeline_class": CalleeCompiler}


def compiled(function: F) -> F:
    """Compile a function with Numba when it is first called, and cache the code on disk.

    Compiled callers get a twin of the function that has no entry point for Python, because such
    entry points are slow to compile.
    """
    jitted, twin = _jit(function, for_python=True), _jit(function, for_python=False)
    # Numba would compile a callee anew for each constant and each width of integer it is given.
    template = twin.get_call_template
    jitted.get_call_template = lambda args, named: template(tuple(map(_widen, args)), named)
    jitted.get_overload = twin.get_overload
    return cast(F, jitted)


def _jit(function: Any, for_python: bool) -> Any:
    options = FOR_PYTHON if for_python else FOR_CALLERS
    jitted = numba.njit(function, nogil=True, error_model="numpy", **options)
    jitted._cache = Cache(function, for_python)
    return jitted


def _widen(argument: object) -> object:
    plain = numba.types.unliteral(argument)
    return numba.int64 if plain in numba.types.signed_domain else plain


def is_compiled(function: object) -> bool:
    return bool(extending.is_jitted(function))


def bind(function: F, *examples: object) -> F:
    """Compile a function for arguments of the examples' types, and return that version alone.

    Calling it is quicker, as Numba does not have to choose a version by the types each time.
    """
    return cast(F, cast(Any, function).compile(tuple(map(numba.typeof, examples))))


def stub(name: str) -> Callable[..., object]:
    """A function for compiled code, which each game implements for its own type of state.

    The alternative is to pass a game's functions as arguments, but Numba never finds such code in
    its cache.
    """

    def function(*_: object) -> object:
        raise TypeError(f"{name} can be called from compiled code only")

    function.__name__ = function.__qualname__ = name
    return function


def implement(stub: Callable[..., object], state: Layout, function: Callable[..., object]) -> None:
    record = numba.from_dtype(state)

    def choose(s: object, *args: object) -> object:
        return (lambda s, *args: function(s, *args)) if s == record else None

    extending.overload(stub, FOR_CALLERS, strict=False)(choose)
    note_implementation(stub, record, function)


def _pointer_to(number: object) -> Callable[[object], Ints]:
    """Make a function that lets compiled code index a record as an array of the type `number`."""

    def numbers_of(_context: object, record: object) -> object:
        pointer = numba.types.CPointer(number)
        return pointer(record), lambda c, b, _, args: b.bitcast(args[0], c.get_value_type(pointer))

    return cast(Callable[[object], Ints], extending.intrinsic(numbers_of))


def _size_of(_context: object, record: numba.types.Record) -> object:
    return numba.int64(record), lambda c, *_: c.get_constant(numba.int64, record.size)


bytes_of = _pointer_to(numba.uint8)
ints_of: Callable[[object], Ints] = _pointer_to(numba.int16)
size_of: Callable[[object], int] = extending.intrinsic(_size_of)
multiply: Callable[[object, Floats, Floats], None] = extending.intrinsic(vectors.multiply)


@compiled
def copy(source: object, target: object) -> None:
    copy_head(source, target, size_of(source))


@compiled
def copy_head(source: object, target: object, length: int) -> None:
    """Copy a record's first `length` bytes, and clear the rest of the target."""
    old, new = bytes_of(source), bytes_of(target)
    for i in range(length):
        new[i] = old[i]
    for i in range(length, size_of(target)):
        new[i] = 0


@compiled
def clear(record: object) -> None:
    copy_head(record, record, 0)


@compiled
def fingerprint(record: object) -> int:
    data, size, mark = bytes_of(record), size_of(record), 0
    for first in range(0, size, 8):
        start, word = min(first, size - 8), 0  # the last word may overlap the one before
        for i in range(8):
            word |= numba.int64(data[start + i]) << 8 * i
        mark = (mark ^ word) * 0x2545F4914F6CDD1D + 1
        mark ^= mark >> 32 & 0xFFFFFFFF
    return mark
