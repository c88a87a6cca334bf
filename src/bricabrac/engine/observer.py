"""Observations of a match, for the adapters."""

import numpy as np

from bricabrac.engine.encoding import observation_of, observe_one
from bricabrac.engine.match import Match
from bricabrac.engine.scratch import new_scratch
from bricabrac.engine.view import View
from bricabrac.jit import Floats, Ints, clone


class Observer:
    def __init__(self, match: Match) -> None:
        self._known, self._scratch = clone(match.state), new_scratch()
        self.record = np.zeros(1, observation_of(match.book))
        self.size = self.record.view(np.float32).size

    def observe(self, match: Match, seat: int) -> tuple[Floats, Ints]:
        """The observation, and a mask of the seat's legal moves."""
        mask = np.empty(match.book.move_count, np.int8)
        observe_one(match.state, seat, self._known, self._scratch, self.record, mask)
        return np.frombuffer(self.record, np.float32).copy(), mask


def render_text(view: View, mode: str | None) -> str | None:
    if mode == "human":
        print(view, end="\n\n")
    return str(view) if mode == "ansi" else None
