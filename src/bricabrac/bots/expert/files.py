"""The networks' weights on disk: NumPy archives that name their version and their inputs."""

import logging
import threading
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal

import numpy as np

from bricabrac.bots.expert.inputs import feature_names
from bricabrac.bots.expert.networks import Arrays, new_networks
from bricabrac.engine.contract import Rulebook
from bricabrac.errors import BricabracError, quote
from bricabrac.formats.edition import Edition
from bricabrac.jit import Box

VERSION = 2  # raise it when the layers change, or the meaning of an input
Part = Literal["policy", "value"]
_by_thread = threading.local()


@cache
def _features(book: Rulebook, part: Part) -> list[str]:
    assert book.expert
    more = book.expert.OPTION if part == "policy" else book.expert.SECRETS
    return [*feature_names(book.expert.POSITION), *feature_names(more)]


def write_part(folder: Path, book: Rulebook, part: Part, arrays: Arrays) -> None:
    packed: dict[str, Any] = {
        name: array.astype("f2" if array.ndim > 1 else "f4") for name, array in arrays.items()
    }
    features = _features(book, part)
    np.savez_compressed(folder / f"{part}.npz", version=VERSION, features=features, **packed)


def read_part(folder: Path, book: Rulebook, part: Part) -> Arrays:
    path = folder / f"{part}.npz"
    try:
        with np.load(path) as archive:
            arrays = dict(archive)
    except Exception as error:  # the file, the archive and the arrays each have their own errors
        raise BricabracError(f"the weights in {path} cannot be read: {error}") from None
    version, features = arrays.pop("version", None), arrays.pop("features", [])
    if version != VERSION or list(features) != _features(book, part):
        raise BricabracError(
            f"{path} is not a {part} for this version of {book.title}. Train a new one."
        )
    return arrays


def read_parts(book: Rulebook, folder: Path) -> tuple[Arrays, Arrays]:
    return read_part(folder, book, "policy"), read_part(folder, book, "value")


@cache
def own_parts(book: Rulebook) -> tuple[Arrays, Arrays]:
    return read_parts(book, book.folder / "expert")


def caveat(book: Rulebook, edition: Edition) -> str | None:
    """A warning if `expert` has not learned this edition and plays as `hard` there. Else None."""
    if not book.expert or book.expert.is_familiar(edition):
        return None
    return (
        f"expert has not learned the rules of the edition {quote(edition.name)} of {book.title}."
        " There expert plays as hard, and expert:N as hard:N."
    )


@lru_cache(64)
def _warn_once(message: str) -> None:
    logging.getLogger("bricabrac").warning(message)


def networks_for(book: Rulebook, edition: Edition, lasting: bool = False) -> Box | None:
    """The game's networks, or None if it has no `expert` or the edition is unfamiliar to them.

    An unfamiliar edition logs a warning. The networks hold working memory, and a thread gets the
    same ones on each call. Pass `lasting` to get a new copy that is yours to keep.
    """
    if warning := caveat(book, edition):
        _warn_once(warning)
    if warning or not book.expert:
        return None
    lent: dict[str, Box] = {} if lasting else vars(_by_thread)
    if book.name not in lent:
        lent[book.name] = new_networks(book, *own_parts(book))
    return lent[book.name]
