"""The cache of compiled code on disk.

A damaged file is compiled again, and code that cannot be saved still runs. A file's name is a
digest of all that its code depends on. So any number of processes, versions and checkouts can share
the folder.
"""

import hashlib
import itertools
import logging
import multiprocessing
import os
import pickle
import secrets
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

import llvmlite
import numba
import platformdirs
from numba.core import bytecode, caching, compiler, serialize, sigutils

from bricabrac.jit.dependencies import digest_of

UNUSED_SECONDS = 30 * 24 * 3600  # a file that goes unused for this long is deleted
_CHECKSUM_BYTES = 32
log = logging.getLogger("bricabrac")


def _number_functions_apart() -> None:
    """Start Numba's counter of functions at a random number.

    Numba names machine code by this counter, which starts at 1 in each process. So two processes
    could compile one function for two different games, and cache both under the same name. A third
    process that loaded both would then run the wrong one.
    """
    bytecode.FunctionIdentity._unique_ids = itertools.count(secrets.randbits(60))


_number_functions_apart()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_number_functions_apart)


@cache
def _warn(message: str) -> None:
    log.warning(message)


def _tell_the_terminal() -> None:
    if sys.stderr and sys.stderr.isatty() and not multiprocessing.parent_process():
        _warn("Compiling. This happens once, and can take a minute.")


_before_compiling = ContextVar("before_compiling", default=_tell_the_terminal)


@contextmanager
def before_compiling(call: Callable[[], None]) -> Iterator[None]:
    """Within this block, run `call` whenever code is not in the cache and must be compiled.

    `call` may raise an exception to prevent the compiling.
    """
    earlier = _before_compiling.set(call)
    try:
        yield
    finally:
        _before_compiling.reset(earlier)


@cache
def cache_folder() -> Path:
    root = os.environ.get("BRICABRAC_CACHE") or platformdirs.user_cache_dir("bricabrac")
    return Path(root) / "compiled"


@cache
def _compiler_facts() -> object:
    names = "native.py", "linking.py", "vectors.py"
    ours = [Path(__file__).with_name(name).read_bytes() for name in names]
    versions = sys.version_info[:2], numba.__version__, llvmlite.__version__
    return versions, numba.config.BOUNDSCHECK, hashlib.sha256(b"".join(ours)).digest()


@cache
def _make_room() -> None:
    cache_folder().mkdir(parents=True, exist_ok=True)
    for file in cache_folder().iterdir():
        with suppress(OSError):
            if file.stat().st_mtime < time.time() - UNUSED_SECONDS:
                file.unlink()


class Cache(caching.NullCache):  # type: ignore[misc]
    """One function's files. Each starts with a checksum, as damaged code would crash Python."""

    def __init__(self, function: FunctionType, for_python: bool) -> None:
        self._function, self._for_python = function, for_python

    def load_overload(self, signature: object, context: Any) -> object:
        context.refresh()
        if code := _read(self._file_for(signature, context)):
            return compiler.CompileResult._rebuild(context, *pickle.loads(code))
        _before_compiling.get()()
        return None

    def save_overload(self, signature: object, result: Any) -> None:
        if result.library.has_dynamic_globals:  # addresses that hold only in this process
            return
        try:
            _write(self._file_for(signature, result.target_context), result._reduce())
        except OSError as error:
            _warn(
                f"Compiled code cannot be saved in {cache_folder()}: {error.strerror}. Every start "
                "will compile again. Set BRICABRAC_CACHE to a folder that can be written."
            )

    def _file_for(self, signature: object, context: Any) -> Path:
        function, types = self._function, str(sigutils.normalize_signature(signature)[0])
        machine = _compiler_facts(), context.codegen().magic_tuple()
        facts = machine, self._for_python, types, digest_of(function, types)
        key = hashlib.sha256(repr(facts).encode()).hexdigest()[:24]
        return cache_folder() / f"{function.__module__}.{function.__name__}-{key}.nbc"


def _read(file: Path) -> bytes | None:
    try:
        data = file.read_bytes()
    except OSError:
        return None  # if it cannot be written either, saving will say why
    checksum, code = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
    if hashlib.sha256(code).digest() != checksum:
        _warn(f"Compiled code in {cache_folder()} is damaged, and is being compiled again.")
        return None
    with suppress(OSError):
        os.utime(file)  # so that it is not deleted as unused
    return code


def _write(file: Path, result: object) -> None:
    _make_room()
    code, draft = serialize.dumps(result), file.with_suffix(f".{secrets.token_hex(8)}")
    try:
        draft.write_bytes(hashlib.sha256(code).digest() + code)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
