"""The errors that bad input raises, and help with wording them."""

import shlex
import sys
from collections.abc import Mapping, Sequence


class BricabracError(ValueError):
    """Bad input. The message names the cause."""

    problems: Sequence[Mapping[str, object]] = ()  # its lines as phrases, for other languages


class IllegalMoveError(BricabracError):
    """A move that the rules refuse. The game is unchanged."""

    def __init__(self, message: str, phrase: Mapping[str, object] | None = None) -> None:
        super().__init__(message)
        self.phrase = phrase


class EditionError(BricabracError):
    """An edition that cannot be read or played."""


class RecordError(BricabracError):
    """A record that cannot be read or replayed."""


def quote(value: object, limit: int = 60) -> str:
    """Someone's input, made short and safe for a message."""
    huge = isinstance(value, int) and value.bit_length() > 4 * limit
    text = "a huge number" if huge else repr(value)
    return text if len(text) <= limit else text[: limit - 1] + "…"


def missing_extra(extra: str, purpose: str) -> str:
    """The command names this very Python, since the `pip` on the path may be another's."""
    command = f'{shlex.quote(sys.executable)} -m pip install ".[{extra}]"'
    return f"{purpose} needs the '{extra}' extra. In your clone of Bricabrac, run: {command}"
