"""A whole turn, as a rule of thumb looks at it."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar, cast

from bricabrac.engine.match import Match
from bricabrac.engine.view import Sight, View

V = TypeVar("V", bound=View)


class Turn(Generic[V]):
    """A seat's moves, with that seat's view `before` and `after` them."""

    def __init__(self, sight: Sight, moves: Sequence[str]) -> None:
        assert sight.seat is not None
        self._sight, self.seat, self.moves = sight, sight.seat, moves
        self.before = cast(V, sight.book.view(sight))

    @property
    def is_sealed(self) -> bool:
        """Whether the move is sealed, so that its outcome depends on the others' secret moves."""
        return Match.of_sight(self._sight).is_sealed

    @cached_property
    def after(self) -> V:
        match = Match.of_sight(self._sight)
        for move in self.moves:
            match.play(self.seat, move)
        return cast(V, match.view(self.seat))

    def objects_of(self, verb: str) -> list[str]:
        """The rest of each move that starts with a verb: for "keep", "keep ring" gives "ring"."""
        return [rest for first, _, rest in (m.partition(" ") for m in self.moves) if first == verb]


Breaks = Callable[[Turn[Any]], bool]  # a rule of thumb: whether a turn breaks it
