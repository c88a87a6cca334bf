"""What one seat knows."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import numpy as np

from bricabrac.engine import kernel
from bricabrac.formats.edition import Edition
from bricabrac.jit import Box, Ints, unpack

if TYPE_CHECKING:
    from bricabrac.engine.contract import Rulebook


class Sight(NamedTuple):
    """A view in the form that compiled code reads."""

    book: Rulebook
    edition: Edition
    names: tuple[str, ...]
    seat: int | None
    known: Box  # a state that holds the public facts and the seat's own secrets
    steps: Ints  # the log, veiled
    to_move: tuple[int, ...]
    legal: tuple[str, ...]


def scores_of(state: Box, players: int) -> list[int]:
    scores = np.empty(players, np.int64)
    kernel.read_scores(state, scores)
    listed: list[int] = scores.tolist()
    return listed


def winners_of(scores: list[int]) -> list[int]:
    return [seat for seat, score in enumerate(scores) if score == max(scores)]


def sight_of(view: View) -> Sight:
    return view._sight


class View:
    """A snapshot with no way back to the game. Each game adds its own attributes."""

    _PHASES: ClassVar[tuple[str, ...]]
    _KEYS: ClassVar[tuple[str, ...]] = (
        *("game", "edition", "players", "seat", "round", "phase"),
        *("to_move", "legal_moves", "scores", "winners", "log"),
    )

    def __init__(self, sight: Sight) -> None:
        self._sight = sight

    @cached_property
    def _state(self) -> Any:
        return unpack(self._sight.known)

    @property
    def game(self) -> str:
        return self._sight.book.name

    @property
    def edition(self) -> dict[str, Any]:
        return self._sight.edition.to_dict()

    @property
    def players(self) -> list[str]:
        return list(self._sight.names)

    @property
    def seat(self) -> int | None:
        return self._sight.seat

    @property
    def round(self) -> int:
        return int(self._state.round)

    @property
    def phase(self) -> str:
        return self._PHASES[int(self._state.phase)]

    @property
    def to_move(self) -> list[int]:
        return list(self._sight.to_move)

    @property
    def legal_moves(self) -> list[str]:
        return list(self._sight.legal)

    @property
    def scores(self) -> list[int]:
        return scores_of(self._sight.known, len(self._sight.names))

    @property
    def winners(self) -> list[int]:
        return winners_of(self.scores) if self.phase == "over" else []

    @property
    def log(self) -> list[str]:
        return self._sight.book.write(self._sight.steps.tolist())

    def to_dict(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in self._KEYS}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self.to_dict() == other.to_dict()

    def __repr__(self) -> str:
        return f"<view of {self.game} for seat {self.seat}: round {self.round}, {self.phase}>"

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...
