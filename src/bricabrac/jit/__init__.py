"""Everything that is peculiar to Numba: caching, record layouts and dispatch by game."""

import hashlib
import os
import shutil
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Annotated, Any, TypeVar, cast, get_type_hints

import numba
import numpy as np
import platformdirs
from numba import extending
from numpy.typing import NDArray

F = TypeVar("F", bound=Callable[..., Any])

Int = Annotated[int, "i2"]
Long = Annotated[int, "i8"]
Float = Annotated[float, "f8"]
Ints = NDArray[Any]
Floats = NDArray[Any]
# Compiled code works on records, but a record does not keep its memory alive, and passing one
# from Python is slow. So Python owns arrays of records; a box is an array of one.
Records = NDArray[Any]
Box = NDArray[Any]

_PACKAGE = Path(__file__).parent.parent
_STALE_SECONDS = 30 * 24 * 3600


@cache
def cache_folder() -> Path:
    """Numba misses edits to a callee in another file, so the folder is keyed on all of them."""
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    for path in sorted(_PACKAGE.rglob("*.py")):
        source = path.read_bytes()
        if b"@compiled" in source or b"layout(" in source:
            digest.update(source)
    root = Path(os.environ.get("BRICABRAC_CACHE") or platformdirs.user_cache_dir("bricabrac"))
    folder = root / f"compiled-{digest.hexdigest()[:16]}"
    if not folder.exists():
        for old in root.glob("compiled-*"):
            if old.stat().st_mtime < time.time() - _STALE_SECONDS:
                shutil.rmtree(old, ignore_errors=True)
    return folder


def is_cached(module: str) -> bool:
    """Whether a module, such as `rules`, has been compiled on this machine before."""
    return any(cache_folder().glob(f"*/{module}.*.nbi"))


def compiled(function: F) -> F:
    # The setting is global, and other people's Numba code should not land in our folder.
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder())
    try:
        jitted = numba.njit(function, cache=True, nogil=True, error_model="numpy")
    finally:
        numba.config.CACHE_DIR = theirs
    # Numba would compile a callee anew for each constant and each width of integer it is given.
    template = jitted.get_call_template
    jitted.get_call_template = lambda args, named: template(tuple(map(_widen, args)), named)
    return cast(F, jitted)


def _widen(argument: Any) -> Any:
    plain = numba.types.unliteral(argument)
    return numba.int64 if plain in numba.types.signed_domain else plain


def layout(protocol: type) -> np.dtype[Any]:
    """The dtype of a protocol's annotated fields. Those of its base classes come first."""
    hints = get_type_hints(protocol, include_extras=True)
    return np.dtype([(name, *hint.__metadata__) for name, hint in hints.items()], align=True)


def offset(dtype: np.dtype[Any], field: str) -> int:
    assert dtype.fields
    return dtype.fields[field][1]


def unpack(box: Box) -> Any:
    """A boxed record as an object that plain Python reads quickly. Its arrays are not copies."""
    return SimpleNamespace(**dict(zip(box.dtype.names or (), box.item(0), strict=True)))


def clone(box: Box) -> Box:
    """A copy of a state. NumPy's own goes field by field, and is ten times slower."""
    return np.frombuffer(bytearray(box.tobytes()), box.dtype)


def provides(stub: Callable[..., Any], dtype: np.dtype[Any]) -> Callable[[F], F]:
    """Make a compiled function the `stub` for one game's state.

    Functions passed as arguments never hit Numba's cache; overloads chosen by type do.
    """
    record = numba.from_dtype(dtype)

    def register(function: F) -> F:
        def choose(s: Any, *args: Any) -> Any:
            return (lambda s, *args: function(s, *args)) if s == record else None

        extending.overload(stub, strict=False)(choose)
        return function

    return register


def _bytes_of(_context: Any, record: Any) -> Any:
    pointer = numba.types.CPointer(numba.uint8)
    return pointer(record), lambda c, b, _, args: b.bitcast(args[0], c.get_value_type(pointer))


def _size_of(_context: Any, record: Any) -> Any:
    return numba.int64(record), lambda c, *_: c.get_constant(numba.int64, record.size)


bytes_of: Callable[[Any], Ints] = extending.intrinsic(_bytes_of)
size_of: Callable[[Any], int] = extending.intrinsic(_size_of)


@compiled
def copy(source: Any, target: Any) -> None:
    copy_head(source, target, size_of(source))


@compiled
def copy_head(source: Any, target: Any, length: int) -> None:
    """Copy a record's first `length` bytes, and clear the rest of the target."""
    old, new = bytes_of(source), bytes_of(target)
    for i in range(length):
        new[i] = old[i]
    for i in range(length, size_of(target)):
        new[i] = 0


@compiled
def fingerprint(record: Any) -> int:
    data, mark = bytes_of(record), 0
    for i in range(size_of(record)):
        mark = (mark ^ data[i]) * 1099511628211 + 1
    return mark
