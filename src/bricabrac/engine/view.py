"""What one seat knows."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import numpy as np
from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict

from bricabrac.engine import kernel
from bricabrac.formats.edition import Edition, EditionFacts
from bricabrac.jit import Box, Ints, fields_of

if TYPE_CHECKING:
    from bricabrac.engine.contract import Rulebook


_OWN_KEYS = ("seat", "legal_moves")


class Sight(NamedTuple):
    """A view in the form that compiled code reads."""

    book: Rulebook
    edition: Edition
    names: tuple[str, ...]
    seat: int | None
    known: Box  # a state that holds the public facts and the seat's own secrets
    steps: Ints  # the log, redacted
    to_move: tuple[int, ...]
    legal: tuple[str, ...]


@with_config(ConfigDict(extra="allow"))
class PositionFacts(TypedDict):
    """The keys of a view that change during a game, except the log. Each game adds its own."""

    seat: int | None
    round: int
    phase: str
    to_move: list[int]
    legal_moves: list[str]
    scores: list[int]
    winners: list[int]


@with_config(ConfigDict(extra="allow"))
class ViewFacts(PositionFacts):
    """What a seat knows. Each game adds its own keys."""

    game: str
    edition: EditionFacts
    players: list[str]
    log: list[str]


def scores_of(state: Box, players: int) -> list[int]:
    scores = np.empty(players, np.int64)
    kernel.read_scores(state, scores)
    listed: list[int] = scores.tolist()
    return listed


def winners_of(scores: list[int]) -> list[int]:
    return [seat for seat, score in enumerate(scores) if score == max(scores)]


def sight_of(view: View) -> Sight:
    return view._sight


def position_facts(view: View) -> dict[str, object]:
    return view._facts(
        key for key in view._KEYS if key not in ("game", "edition", "players", "log")
    )


def public_facts(view: View) -> dict[str, object]:
    """The facts that every seat sees alike, except the edition and the log."""
    return view._facts(_public_keys(view._KEYS, view._SECRET_KEYS))


@cache
def _public_keys(keys: tuple[str, ...], secret: tuple[str, ...]) -> list[str]:
    left_out = ("edition", "log", *_OWN_KEYS, *secret)
    return [key for key in keys if key not in left_out]


def own_facts(view: View) -> dict[str, object]:
    """The facts that may differ from a spectator's, except the log."""
    return view._facts((*_OWN_KEYS, *view._SECRET_KEYS))


def log_as_json(view: View) -> bytes:
    """The view's log as a JSON array.

    This is far quicker than encoding `view.log`. The server sends it to every seat at every move.
    """
    steps, lines = view._sight.steps, view._sight.book.notation.json_lines
    text = np.empty(len(steps) * lines.shape[1], np.uint8)
    return b"[%b]" % text[: kernel.spell(steps, lines, text)].tobytes()[:-1]


class View:
    """A snapshot of what one seat, or a spectator, knows. Get one from `Game.view`.

    A view does not change as the game goes on, and holds no other seat's secrets. `str(view)` draws
    the table as text.

    Each game has a subclass with further attributes, which `help(view)` shows. In an annotation,
    `View` allows the attributes of either game, and a subclass allows only its own.

    Example:
        >>> import bricabrac
        >>> view = bricabrac.new_game("klunker", 4, seed=7).view(0)
        >>> view.round, view.phase, view.to_move
        (1, 'windows', [0])
        >>> view.log[8:12]  # seat 0 saw only its own cards being dealt
        ['* deal tiara', '* deal stud', '* deal ?', '* deal ?']
        >>> view.to_dict()["scores"]
        [1, 1, 1, 1]
    """

    _PHASES: ClassVar[tuple[str, ...]]
    _KEYS: ClassVar[tuple[str, ...]] = (
        *("game", "edition", "players", "seat", "round", "phase"),
        *("to_move", "legal_moves", "scores", "winners", "log"),
    )
    _SECRET_KEYS: ClassVar[tuple[str, ...]] = ()  # the game's keys whose values differ by seat

    def __init__(self, sight: Sight) -> None:
        self._sight, self._state = sight, fields_of(sight.known)

    @property
    def game(self) -> str:
        """The game's name, as `new_game` takes it."""
        return self._sight.book.name

    @property
    def edition(self) -> dict[str, Any]:
        """The whole edition, with the keys of an edition file."""
        return self._sight.edition.to_dict()

    @property
    def players(self) -> list[str]:
        """The players' names, by seat."""
        return list(self._sight.names)

    @property
    def seat(self) -> int | None:
        """The seat whose view this is, or None for a spectator."""
        return self._sight.seat

    @property
    def round(self) -> int:
        """The number of the round, from 1."""
        return int(self._state.round)

    @property
    def phase(self) -> str:
        """The name of the round's current phase, or "over" once the game has ended."""
        return self._PHASES[int(self._state.phase)]

    @property
    def to_move(self) -> list[int]:
        """The seats that may move: several during secret picks, and none once the game is over."""
        return list(self._sight.to_move)

    @property
    def legal_moves(self) -> list[str]:
        """The moves that this view's seat may make. Empty if the seat is not to move."""
        return list(self._sight.legal)

    @property
    def scores(self) -> list[int]:
        """Each seat's score as it stands."""
        return scores_of(self._sight.known, len(self._sight.names))

    @property
    def winners(self) -> list[int]:
        """The seats with the highest final score. Empty until the game is over."""
        return winners_of(self.scores) if self.phase == "over" else []

    @property
    def log(self) -> list[str]:
        """Every move and draw so far, with "?" in place of each secret, as in "* deal ?"."""
        return self._sight.book.notation.write(self._sight.steps.tolist())

    def to_dict(self) -> dict[str, Any]:
        """Return all of the view's attributes by name, as plain data for JSON."""
        return self._facts(self._KEYS)

    def _facts(self, keys: Iterable[str]) -> dict[str, object]:
        return {key: getattr(self, key) for key in keys}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self.to_dict() == other.to_dict()

    def __str__(self) -> str:
        """One line for each fact. A game may override this to draw its table."""
        return "\n".join(f"{key}: {value}" for key, value in position_facts(self).items())

    def __repr__(self) -> str:
        return f"<view of {self.game} for seat {self.seat}: round {self.round}, {self.phase}>"
