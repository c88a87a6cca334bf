"""Moves that a seat has lined up for its next turns."""

from typing import NamedTuple


class LineUp(NamedTuple):
    moves: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()  # the unplayed moves, if the seat's last move was not from here
    entries: int = 0  # how many `Plan` entries the seat has. Other seats must not learn this
    rewrites: int = 0  # how often the line-up was replaced since the seat last moved

    def replaced(self, moves: tuple[str, ...]) -> "LineUp":
        return LineUp(moves, (), self.entries + 1, self.rewrites + 1)

    def after_move(self, as_planned: bool) -> "LineUp":
        if as_planned:
            return LineUp(self.moves[1:], (), self.entries)
        return LineUp((), self.moves, self.entries)
