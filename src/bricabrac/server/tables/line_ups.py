"""Moves that a seat has lined up for its next turns."""

from typing import NamedTuple


class LineUp(NamedTuple):
    moves: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()  # what was left, if the seat's last move was another
    entries: int = 0  # which the other seats must not be able to count
    rewrites: int = 0  # since the seat last moved

    def replaced(self, moves: tuple[str, ...]) -> "LineUp":
        return LineUp(moves, (), self.entries + 1, self.rewrites + 1)

    def after_move(self, as_planned: bool) -> "LineUp":
        if as_planned:
            return LineUp(self.moves[1:], (), self.entries)
        return LineUp((), self.moves, self.entries)
