"""Observations of a match or a view, for the adapters and for bots that have learned on them."""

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
    """The observation and the action mask, as the environments give them for that seat."""
    if not isinstance(view, View):
        raise BricabracError(f"encode takes a view, such as game.view(0), not {quote(view)}")
    if (sight := sight_of(view)).seat is None:
        raise BricabracError("a spectator's view has no observation")
    return Observer(sight.book).observe(sight.known, sight.seat)


def render_text(view: View, mode: str | None) -> str | None:
    if mode == "human":
        print(view, end="\n\n")
    return str(view) if mode == "ansi" else None
