"""Observations of a match or a view, for the environments and for bots trained in them."""

import numpy as np

from bricabrac.engine.contract import Rulebook
from bricabrac.engine.encoding import observation_of, observe_one
from bricabrac.engine.scratch import new_scratch
from bricabrac.engine.view import View, sight_of
from bricabrac.errors import BricabracError, quote
from bricabrac.jit import Box, Floats, Ints

RENDER_MODES = ["ansi", "human"]


class Observer:
    def __init__(self, book: Rulebook) -> None:
        self._known, self._scratch = np.zeros(1, book.state), new_scratch()
        self._move_count = book.move_count
        self.record = np.zeros(1, observation_of(book))
        self.size = self.record.itemsize // np.dtype(np.float32).itemsize

    def observe(self, state: Box, seat: int) -> tuple[Floats, Ints]:
        """The observation, and a mask of the seat's legal moves."""
        mask = np.empty(self._move_count, np.int8)
        observe_one(state, seat, self._known, self._scratch, self.record, mask)
        return np.frombuffer(self.record, np.float32).copy(), mask


def encode(view: View) -> tuple[Floats, Ints]:
    """Turn a view into the numbers that the environments give for its seat. It needs no extra.

    With `encode` and `actions`, a network that was trained in an environment can play as a `Bot`.

    The observation is made from the view alone. It describes the present table, and not the history
    or the edition. docs/makers/research.md lists its parts. This layout is version 1. It never
    changes: a later layout would be a new version beside it.

    Args:
        view: A seat's view.

    Returns:
        The observation and the action mask. The observation is a flat `float32` array. The mask is
        an `int8` array with a 1 for each legal action, and is all 0 if the seat is not to move.

    Raises:
        BricabracError: If `view` is not a view, or is a spectator's.

    Example:
        >>> import bricabrac
        >>> view = bricabrac.new_game("klunker", 4, seed=7).view(0)
        >>> observation, mask = bricabrac.encode(view)
        >>> observation.shape, mask.shape
        ((153,), (22,))
        >>> bricabrac.actions(view.game)[mask.argmax()]
        'show tiara'
    """
    if not isinstance(view, View):
        raise BricabracError(f"encode takes a view, such as game.view(0), not {quote(view)}")
    if (sight := sight_of(view)).seat is None:
        raise BricabracError("a spectator's view has no observation")
    return Observer(sight.book).observe(sight.known, sight.seat)


def check_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDER_MODES):
        raise BricabracError(f"render_mode must be ansi, human or None, not {quote(mode)}")
    return mode


def render_text(view: View, mode: str | None) -> str | None:
    if mode == "human":
        print(view, end="\n\n")
    return str(view) if mode == "ansi" else None
