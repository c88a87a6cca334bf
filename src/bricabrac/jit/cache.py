"""Compiled code on disk. What is damaged is compiled again, and what cannot be saved still runs."""

import hashlib
import itertools
import logging
import os
import pickle
import secrets
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Self

import numba
import platformdirs
from numba.core import bytecode, caching

_STALE_SECONDS = 30 * 24 * 3600
_MARKS = (
    b"@compiled",
    b"compiled(",
    b"layout(",
    b"Protocol",
)  # of our files that compiled code depends on
_OURS = __name__.partition(".")[0]
_other_games: dict[
    object, str
] = {}  # the digest of a game from another package, by its state's type
log = logging.getLogger("bricabrac")


def _number_functions_apart() -> None:
    """Numba names machine code by counters that start at 1 in each process. Two processes would
    give a function's forms for two games one name, and a third would then run one for the other.
    """
    bytecode.FunctionIdentity._unique_ids = itertools.count(secrets.randbits(60))


_number_functions_apart()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_number_functions_apart)


@cache
def _digest(package: str) -> str:
    """Numba misses edits to a callee in another file, so code is keyed on all of its package."""
    main = Path(sys.modules[package].__file__ or "")
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    for path in sorted(main.parent.rglob("*.py")) if main.stem == "__init__" else [main]:
        source = path.read_bytes()
        if package != _OURS or any(mark in source for mark in _MARKS):
            digest.update(source)
    return digest.hexdigest()[:16]


def _digest_of(function: Callable[..., object]) -> str:
    return _digest(function.__module__.partition(".")[0])


@cache
def cache_folder() -> Path:
    root = Path(os.environ.get("BRICABRAC_CACHE") or platformdirs.user_cache_dir("bricabrac"))
    folder = root / f"compiled-{_digest(_OURS)}"
    with suppress(OSError):
        for old in () if folder.exists() else root.glob("compiled-*"):
            if old.stat().st_mtime < time.time() - _STALE_SECONDS:
                shutil.rmtree(old, ignore_errors=True)
    return folder


def is_cached(module: str) -> bool:
    """Whether a module, such as `rules`, has been compiled on this machine before."""
    with suppress(OSError):
        return any(file.stat().st_size for file in cache_folder().glob(f"*/{module}.*.nbc"))
    return False


def note_implementation(state: object, function: Callable[..., object]) -> None:
    """Our functions hold a game's code once they are compiled for its state."""
    if _digest_of(function) != _digest(_OURS):
        _other_games[state] = _digest_of(function)


@cache
def _warn(message: str) -> None:
    log.warning(message)


def _warn_of_damage() -> None:
    _warn(f"Compiled code in {cache_folder()} is damaged, and is being compiled again.")


class _Locator(caching._CacheLocator):  # type: ignore[misc]
    def __init__(self, function: FunctionType, file: str) -> None:
        self._function, self._py_file = function, file

    @classmethod
    def from_function(cls, function: FunctionType, file: str) -> Self:
        return cls(function, file)

    def get_cache_path(self) -> str:
        return str(cache_folder() / (self._function.__module__.rpartition(".")[0] or "top"))

    def get_source_stamp(self) -> str:
        return _digest_of(self._function)

    def get_disambiguator(self) -> str:
        return str(self._function.__code__.co_firstlineno)


class _CheckedFiles(caching.IndexDataCacheFile):  # type: ignore[misc]
    """Damaged machine code would crash the process, so it is saved with a checksum.

    Its key is saved too, since two processes that compile at once may choose one file name.
    """

    def save(self, key: object, data: object) -> None:
        code = self._dump(data)
        super().save(key, (key, hashlib.sha256(code).digest(), code))

    def load(self, key: object) -> object:
        try:
            if (found := super().load(key)) is None:
                return None
            saved_key, checksum, code = found
            if saved_key == key and hashlib.sha256(code).digest() == checksum:
                return pickle.loads(code)
        except Exception:  # unpickling may raise anything
            pass
        _warn_of_damage()
        return None

    def _load_index(self) -> object:
        try:
            return super()._load_index()
        except OSError:
            return {}  # saving will say why
        except Exception:
            _warn_of_damage()
            return {}


class _Results(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class Cache(caching.FunctionCache):  # type: ignore[misc]
    _impl_class = _Results

    def __init__(self, function: Callable[..., object], for_python: bool) -> None:
        super().__init__(function)
        self._for_python = for_python
        self._cache_file = _CheckedFiles(
            self.cache_path, self._impl.filename_base, _digest_of(function)
        )

    def save_overload(self, signature: object, code: object) -> None:
        try:
            super().save_overload(signature, code)
        except OSError as error:
            _warn(
                f"Compiled code cannot be saved in {cache_folder()}: {error.strerror}. Every start "
                "will compile again. Set BRICABRAC_CACHE to a folder that can be written."
            )

    def _index_key(self, signature: object, codegen: object) -> object:
        text = str(signature)  # in which Numba spells a type in either way
        games = [digest for s, digest in _other_games.items() if str(s) in text or repr(s) in text]
        return (*super()._index_key(signature, codegen), self._for_python, *games)
