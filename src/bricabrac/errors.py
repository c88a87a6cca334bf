"""The errors that bad input raises, and help with wording them."""

import shlex
import sys
from collections.abc import Mapping, Sequence


class BricabracError(ValueError):
    """The `ValueError` that Bricabrac raises for all bad input. Its message names the cause.

    `IllegalMoveError`, `EditionError` and `RecordError` are kinds of it.

    Example:
        >>> import bricabrac
        >>> try:
        ...     bricabrac.new_game("klunker", players=9)
        ... except bricabrac.BricabracError as error:
        ...     print(error)
        Klunker (standard) is for 3 to 5 players, not 9
    """

    problems: Sequence[Mapping[str, object]] = ()  # the message as phrases, for translating


class IllegalMoveError(BricabracError):
    """A move that the rules refuse. The message says why, and the game is unchanged.

    Example:
        >>> import bricabrac
        >>> game = bricabrac.new_game("klunker", 4)
        >>> try:
        ...     game.play(1, "done")
        ... except bricabrac.IllegalMoveError as error:
        ...     print(error)
        East is not to move. The table is waiting for North.
    """

    def __init__(self, message: str, phrase: Mapping[str, object] | None = None) -> None:
        super().__init__(message)
        self.phrase = phrase


class EditionError(BricabracError):
    """An edition that cannot be read or played. The message has a line for each problem.

    Example:
        >>> import bricabrac
        >>> try:
        ...     bricabrac.new_game("klunker", 4, {"base": "standard", "hand_size": 99})
        ... except bricabrac.EditionError as error:
        ...     print(error)
        edition: hand_size: must be a whole number from 1 to 10, not 99
    """


class RecordError(BricabracError):
    """A record that cannot be read or replayed. The message names the key or the line at fault.

    Example:
        >>> import bricabrac
        >>> record = bricabrac.new_game("klunker", 4).record()
        >>> try:
        ...     bricabrac.load_game(record | {"log": ["0 pass"]})
        ... except bricabrac.RecordError as error:
        ...     print(error)
        record: log line 1, '0 pass': A draw comes next, not a move.
    """


def quote(value: object, limit: int = 60) -> str:
    """Someone's input, made short and safe for a message."""
    huge = isinstance(value, int) and value.bit_length() > 4 * limit
    text = "a huge number" if huge else repr(value)
    return text if len(text) <= limit else text[: limit - 1] + "…"


def missing_extra(extra: str, purpose: str) -> str:
    """A message that says how to install an extra.

    Its command names the running Python, since the `pip` on the path may belong to another one.
    """
    command = f'{shlex.quote(sys.executable)} -m pip install ".[{extra}]"'
    return f"{purpose} needs the '{extra}' extra. In your clone of Bricabrac, run: {command}"
