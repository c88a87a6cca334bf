"""A position to find a turn in, apart from any table: a mistake to try again."""

from collections.abc import Sequence
from typing import Annotated, cast

from pydantic import Field
from typing_extensions import TypedDict

from bricabrac.coach.decisions import Decision
from bricabrac.engine.match import Match
from bricabrac.engine.story import tell
from bricabrac.engine.view import ViewFacts
from bricabrac.errors import BricabracError, IllegalMoveError
from bricabrac.text.phrases import Phrase, phrase, say

RECENT = 60  # lines that are told


class Position(TypedDict):
    view: ViewFacts
    closer: Annotated[str | None, Field(description="As in a table's state.")]
    one_move: Annotated[bool, Field(description="Whether every legal move is a whole turn.")]
    story: Annotated[list[Phrase], Field(description="What led to it.")]


def before_line(match: Match, seat: int, line: int) -> Match:
    """The match as the seat found it, before a line of the log that it made."""
    if not 1 <= line <= len(match.steps):
        raise BricabracError(f"line: the log has the lines 1 to {len(match.steps)}")
    before = match.rewound(line - 1)
    if seat not in before.to_move:
        raise BricabracError(f"line: seat {seat} is not to move at line {line}")
    return before


def position_of(before: Match, seat: int) -> Position:
    return {
        "view": cast(ViewFacts, before.view(seat).to_dict()),
        "closer": before.closer,
        "one_move": all(map(before.ends_turn, before.legal_of(seat).values())),
        "story": tell(before, max(0, len(before.steps) - RECENT)),
    }


def attempt(before: Match, seat: int, moves: Sequence[str]) -> Decision:
    """Raises `IllegalMoveError` unless the moves are one whole turn."""
    table, played = before.copy(), []
    for place, move in enumerate(moves, 1):
        code = table.check_move(seat, move)
        if table.ends_turn(code) != (place == len(moves)):
            raise IllegalMoveError(say(phrase("refuse.one_turn")), phrase("refuse.one_turn"))
        table.step(seat, code)
        played.append(before.book.texts[code])
    return Decision(before, seat, played, {})
