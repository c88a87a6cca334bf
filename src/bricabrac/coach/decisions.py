"""The turns of a game in which a seat had a choice."""

from collections.abc import Set
from typing import NamedTuple

from bricabrac.engine.match import Match
from bricabrac.engine.steps import split_step


class Decision(NamedTuple):
    before: Match
    seat: int
    played: list[str]
    rivals: dict[int, int]  # their sealed moves by seat, if the game got as far as the reveal

    @property
    def line(self) -> int:
        """Where the turn starts in the log, from 1."""
        return len(self.before.steps) + 1

    def avoids(self, lines: Set[int]) -> bool:
        """Whether none of the turn's moves is at any of these lines of the log."""
        return lines.isdisjoint(range(self.line, self.line + len(self.played)))


def decisions_of(match: Match, seat: int) -> list[Decision]:
    """The seat's finished turns in which it had a choice."""
    found: list[Decision] = []
    table = start = match.rewound()
    moves: list[str] = []
    had_choice = False
    for step in match.steps:
        mover, code = split_step(step)
        if mover == seat:
            if not moves:
                start, had_choice = table.copy(), False
            moves.append(match.book.texts[code])
            had_choice |= len(table.legal_of(seat)) > 1
            if table.ends_turn(code):
                if had_choice:
                    found.append(Decision(start, seat, moves, _sealed_moves(match, start, seat)))
                moves = []
        table.repeat(step)
    return found


def _sealed_moves(match: Match, before: Match, seat: int) -> dict[int, int]:
    players, end = len(match.names), len(before.steps) + len(before.to_move)
    if not before.is_sealed or end > len(match.steps):
        return {}
    steps = map(split_step, match.steps[end - players : end])
    return {mover: code for mover, code in steps if mover != seat}
