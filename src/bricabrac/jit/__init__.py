"""Everything that is peculiar to Numba. With NUMBA_DISABLE_JIT=1, plain Python stands in."""

from typing import TYPE_CHECKING

import numba

from bricabrac.jit.records import (
    LANES,
    Box,
    Float,
    Floats,
    Int,
    Ints,
    Layout,
    Long,
    Records,
    clone,
    fields_of,
    layout,
    offset,
    unpack,
)

if TYPE_CHECKING or not numba.config.DISABLE_JIT:
    from bricabrac.jit import native as _backend
else:
    from bricabrac.jit import plain as _backend

compiled, is_compiled, bind = _backend.compiled, _backend.is_compiled, _backend.bind
stub, implement = _backend.stub, _backend.implement
copy, copy_head, clear = _backend.copy, _backend.copy_head, _backend.clear
fingerprint, ints_of = _backend.fingerprint, _backend.ints_of
multiply = _backend.multiply

__all__ = [
    "LANES",
    "Box",
    "Float",
    "Floats",
    "Int",
    "Ints",
    "Layout",
    "Long",
    "Records",
    "bind",
    "clear",
    "clone",
    "compiled",
    "copy",
    "copy_head",
    "fields_of",
    "fingerprint",
    "implement",
    "ints_of",
    "is_compiled",
    "layout",
    "multiply",
    "offset",
    "stub",
    "unpack",
]
