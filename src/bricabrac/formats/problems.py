"""What is wrong with a file, as phrases, so that each reader gets it in their own language."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from functools import reduce
from typing import Any, cast

from bricabrac.errors import BricabracError, EditionError
from bricabrac.text.phrases import Phrase, phrase, say

MOST_TOLD = 30


def refuse(problems: Sequence[Phrase], kind: type[BricabracError] = EditionError) -> BricabracError:
    error = kind("\n".join(map(say, _first_of(problems))))
    error.problems = problems
    return error


def problem(key: str, /, **facts: object) -> BricabracError:
    """An `EditionError` with one problem. `blame` can turn it into another kind of error."""
    return refuse([phrase(key, **facts)])


def problems_in(error: BaseException) -> list[Phrase]:
    known = cast(Sequence[Phrase], getattr(error, "problems", ()))
    return [*known] or [phrase("error.invalid", cause=line) for line in str(error).split("\n")]


def as_one(problems: Sequence[Phrase]) -> Phrase:
    return reduce(lambda told, next: phrase("file.and", first=told, rest=next), _first_of(problems))


def _first_of(problems: Sequence[Phrase]) -> list[Phrase]:
    if len(problems) <= MOST_TOLD:
        return [*problems]
    return [*problems[:MOST_TOLD], phrase("file.more")]


def at(where: object, cause: Mapping[str, Any]) -> Phrase:
    return phrase("file.at", where=where, cause=cause)


@contextmanager
def blame(where: str | Phrase, kind: type[BricabracError] = EditionError) -> Iterator[None]:
    """Raise any `ValueError` from the block again as `kind`, naming the file or key at fault."""
    try:
        yield
    except ValueError as error:
        raise refuse([at(where, cause) for cause in problems_in(error)], kind) from None


def suggest(wrong: object, right: Iterable[str], listed: Iterable[str] | None = None) -> Phrase:
    """A sentence that offers the nearest right name, or else all of them."""
    if near := get_close_matches(str(wrong)[:60].lower(), names := [*right], n=1):
        return phrase("file.did_you_mean", name=near[0])
    return phrase("file.choose", choices=", ".join(listed or names))
