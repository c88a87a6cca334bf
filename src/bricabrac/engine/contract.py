"""What a game gives the rest of the package."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numba
import numpy as np

from bricabrac.engine import kernel
from bricabrac.engine.kernel import CHANCE, LINE_MASK, MASK_BITS, SEAT_SHIFT
from bricabrac.engine.measures import Topic
from bricabrac.engine.scratch import new_scratch
from bricabrac.formats.edition import Edition
from bricabrac.jit import Box, Floats, clone
from bricabrac.text.phrases import Phrase

if TYPE_CHECKING:
    from bricabrac.engine.view import View

Status = tuple[int, int, int]
Turn = tuple[tuple[int, ...], dict[str, int]]  # the seats to move, and their moves' codes by text
Advanced = tuple[int, Status]  # a step, and the status after it
_MAX_TURNS_KEPT = 20_000
_SEATS = [tuple(s for s in range(CHANCE) if acting >> s & 1) for acting in range(2 << CHANCE)]


@dataclass(frozen=True, eq=False)
class Rulebook:
    title: str
    folder: Path
    edition: type[Edition]
    view: type[View]
    texts: tuple[str, ...]  # by code: the seats' moves, then draws, then veiled steps
    move_count: int
    weights: np.dtype[Any]  # the weights of the game's heuristic
    observation: np.dtype[Any]
    lay_out: Callable[[Any], Box]  # an edition's components as a state
    topics: Callable[[Any], list[Topic]]  # what a report says of an edition
    # The following see only what a seat knows.
    refuse: Callable[[Any, int, int], Phrase]  # (state, seat, move): why it is illegal
    narrate: Callable[[Any, Any, int, int], Iterable[Phrase]]  # (before, after, seat, move)
    advise: Callable[[Box, int], dict[str, Any]]  # (state, seat): what is at stake
    forced: Callable[[Box, Sequence[int]], bool]  # (state, legal): the first is plainly forced
    # (before, after, seat, moves, each seat's mix if the moves are sealed): a turn's pros and cons
    explain: Callable[[Box, Box, int, Sequence[int], Floats], Iterable[Phrase]]
    line_up: Callable[[Box, int], None] | None = None  # (state, seat): skip to its next turn
    _laid_out: list[Any] = field(default_factory=lambda: [(None, None)], repr=False)
    turns: dict[Status, Turn] = field(default_factory=dict, repr=False)

    @property
    def name(self) -> str:
        return self.edition.SPELLINGS[0]

    @cached_property
    def codes(self) -> dict[str, int]:
        return {text: code for code, text in enumerate(self.texts)}

    @cached_property
    def _lines(self) -> dict[int, str]:
        return {
            code | seat << SEAT_SHIFT: f"{'*' if seat == CHANCE else seat} {text}"
            for seat in range(CHANCE + 1)
            for code, text in enumerate(self.texts)
        }

    @cached_property
    def advance(self) -> Callable[[Box, Box, int, int], Advanced]:
        return self._bind(kernel.advance, numba.int64, numba.int64)

    @cached_property
    def advance_by_chance(self) -> Callable[[Box, Box, float], Advanced]:
        return self._bind(kernel.advance_by_chance, numba.float64)

    def _bind(self, function: Any, *numbers: Any) -> Callable[..., Advanced]:
        """A kernel function for this game alone, which spares each call the choice by types."""
        boxes = self.lay_out(self.edition.built_in("standard")), new_scratch()
        bound: Callable[..., Advanced] = function.compile((*map(numba.typeof, boxes), *numbers))
        return bound

    def components(self, edition: Edition) -> Box:
        """A fresh state for an edition. The last one is kept, since programs start many alike."""
        last, state = self._laid_out[0]
        if last is not edition:
            state = self.lay_out(edition)
            self._laid_out[0] = edition, state
        return clone(state)

    def write(self, steps: Iterable[int]) -> list[str]:
        lines = self._lines
        return [lines[step & LINE_MASK] for step in steps]

    def turn(self, status: Status) -> Turn:
        """The kernel's bit masks, spelt out. Callers share the result and must not change it."""
        turn = self.turns.get(status)
        if turn is None:
            acting, mask = status[0], status[1] | status[2] << MASK_BITS
            turn = _SEATS[acting], {}
            while mask:
                code = (mask & -mask).bit_length() - 1
                turn[1][self.texts[code]] = code
                mask &= mask - 1
            if len(self.turns) < _MAX_TURNS_KEPT:
                self.turns[status] = turn
        return turn

    def __reduce__(self) -> tuple[Any, ...]:
        # One rulebook serves all games of its kind, so copies and pickles refer to it.
        from pkgutil import resolve_name

        return resolve_name, (f"{self.view.__module__.rpartition('.')[0]}:BOOK",)
