"""All that a function's machine code depends on, as one digest.

Numba copies a function's callees and constants into its machine code, but its own cache notices
only edits to the function's file.
"""

import hashlib
from collections.abc import Callable, Iterator
from enum import EnumMeta
from functools import cache
from types import CodeType, FunctionType, ModuleType

import numpy as np
from numba.extending import is_jitted

# For each stub, the games' functions by the type of their state.
_implementations: dict[object, dict[object, Callable[..., object]]] = {}


def note_implementation(stub: object, state: object, function: Callable[..., object]) -> None:
    _implementations.setdefault(stub, {})[state] = function


def digest_of(function: FunctionType, signature: str) -> str:
    """A digest of a function, of all that it calls, and of the constants that they read.

    For a stub, only the implementations of the games whose states are in `signature` count.
    """
    states = {state for each in _implementations.values() for state in each}
    # Inside another type, Numba spells a state with either `str` or `repr`.
    games = {state for state in states if str(state) in signature or repr(state) in signature}
    digest, reached = hashlib.sha256(), [function]
    for each in reached:
        if each in _implementations:
            callees = [
                _source(own) for state, own in _implementations[each].items() if state in games
            ]
        else:
            facts, callees = _read(each)
            digest.update(facts)
        reached += [callee for callee in dict.fromkeys(callees) if callee not in reached]
    return digest.hexdigest()


@cache
def _read(function: FunctionType) -> tuple[bytes, list[FunctionType]]:
    """Return a function's code and constants as bytes, and the compiled functions that it calls."""
    codes = [*_codes_in(function.__code__)]
    names = [name for code in codes for name in code.co_names]
    values = [function.__globals__[name] for name in names if name in function.__globals__]
    values += [cell.cell_contents for cell in function.__closure__ or ()]
    for module in [value for value in values if isinstance(value, ModuleType)]:
        values += [vars(module)[name] for name in names if name in vars(module)]
    callees = [_source(value) for value in values if _is_compiled(value)]
    facts = [function.__defaults__, *codes, *values]
    return repr([*map(_spell, facts)]).encode(), callees


def _codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes_in(constant)


def _is_compiled(value: object) -> bool:
    """Whether a value is one of our compiled functions or stubs.

    A library's functions are not followed, since the library's version stands for them.
    """
    return is_jitted(value) or (isinstance(value, FunctionType) and value in _implementations)


def _source(function: object) -> FunctionType:
    source = getattr(function, "py_func", function)
    assert isinstance(source, FunctionType)
    return source


def _spell(value: object) -> object:
    """A form of a value that is the same in every process, wherever the source files lie."""
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, _spell(value.co_consts)
    if isinstance(value, tuple | list):
        return [*map(_spell, value)]
    if isinstance(value, np.ndarray):
        return value.dtype, value.shape, value.tobytes()
    if isinstance(value, EnumMeta):
        return [*value.__members__.items()]
    return getattr(value, "__name__", value)
