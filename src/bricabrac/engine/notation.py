"""A game's steps as text."""

import json
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from bricabrac.engine.steps import CHANCE, LINE_MASK, MASK_BITS, SEAT_SHIFT
from bricabrac.jit import Ints
from bricabrac.text.phrases import tidy

Status = tuple[int, int, int]  # a bit for each actor, and the legal moves as two bit masks
Turn = tuple[tuple[int, ...], dict[str, int]]  # the seats to move, and their moves' codes by text
_MAX_TURNS_KEPT = 20_000
_SEATS = [tuple(s for s in range(CHANCE) if acting >> s & 1) for acting in range(2 << CHANCE)]


class Notation:
    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts
        self.codes = {text: code for code, text in enumerate(texts)}
        self._most_words = max(len(text.split()) for text in texts)
        self.turns: dict[Status, Turn] = {}
        self._lines = [""] * (LINE_MASK + 1)
        for seat in range(CHANCE + 1):
            for code, text in enumerate(texts):
                self._lines[code | seat << SEAT_SHIFT] = f"{'*' if seat == CHANCE else seat} {text}"

    @cached_property
    def json_lines(self) -> Ints:
        """Each line as the bytes of a JSON string and a comma, padded with zeros."""
        texts = np.array([json.dumps(line).encode() + b"," for line in self._lines])
        return texts.view(np.uint8).reshape(len(texts), -1)

    def write(self, steps: Iterable[int]) -> list[str]:
        lines = self._lines
        return [lines[step & LINE_MASK] for step in steps]

    def turn(self, status: Status) -> Turn:
        """The seats and moves in a status. The result is cached, so callers must not change it."""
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

    def read_line(self, line: str) -> list[str]:
        """Split a typed line into moves. A move may leave out the start of the move before it.

        So "keep ring ring pass" is "keep ring", "keep ring" and "pass". Words that are not a move
        become the list's last item, so that playing the list gives the usual refusal.
        """
        words, moves = tidy(line.replace(",", " ")).split(), list[str]()
        while words:
            last = moves[-1].split() if moves else []
            readings = (
                (" ".join([*last[:kept], *words[:used]]), used)
                for kept in range(max(1, len(last)))
                for used in range(min(len(words), self._most_words), 0, -1)
            )
            has_verb = any(text.startswith(f"{words[0]} ") for text in self.codes)
            unknown = " ".join(words[: self._most_words if has_verb else 1]), None
            move, used = next((found for found in readings if found[0] in self.codes), unknown)
            moves.append(move)
            words = words[used:] if used else []
        return moves
