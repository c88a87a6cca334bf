"""A game's steps as text."""

from collections.abc import Sequence

import numpy as np

from bricabrac.engine.steps import CHANCE, LINE_MASK, MASK_BITS, SEAT_SHIFT
from bricabrac.jit import Ints

Status = tuple[int, int, int]  # who acts, and their options as two bit masks
Turn = tuple[tuple[int, ...], dict[str, int]]  # the seats to move, and their moves' codes by text
_MAX_TURNS_KEPT = 20_000
_SEATS = [tuple(s for s in range(CHANCE) if acting >> s & 1) for acting in range(2 << CHANCE)]


class Notation:
    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts
        self.codes = {text: code for code, text in enumerate(texts)}
        self.turns: dict[Status, Turn] = {}
        self._lines = np.empty(LINE_MASK + 1, object)
        for seat in range(CHANCE + 1):
            for code, text in enumerate(texts):
                self._lines[code | seat << SEAT_SHIFT] = f"{'*' if seat == CHANCE else seat} {text}"

    def write(self, steps: Sequence[int] | Ints) -> list[str]:
        lines: list[str] = self._lines[np.asarray(steps, np.intp) & LINE_MASK].tolist()
        return lines

    def turn(self, status: Status) -> Turn:
        """The kernel's bit masks, spelt out. Callers share the result and must not change it."""
        turn = self.turns.get(status)
        if turn is None:
            acting, mask = status[0], status[1] | status[2] << MASK_BITS
            turn = _SEATS[acting], {}
            while mask:
                code = (mask & -mask).bit_length() - 1
                turn[1][self._texts[code]] = code
                mask &= mask - 1
            if len(self.turns) < _MAX_TURNS_KEPT:
                self.turns[status] = turn
        return turn
