"""A position in which to find a turn away from any table, such as a mistake to try again."""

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

RECENT = 60  # a position's story tells this many of the latest lines


class Position(TypedDict):
    view: ViewFacts
    closer: Annotated[
        str | None,
        Field(
            description="The move that ends a run of moves, such as `done`. It is null where a "
            "single move is a turn."
        ),
    ]
    one_move: Annotated[bool, Field(description="Whether every legal move is a whole turn.")]
    story: Annotated[list[Phrase], Field(description="The latest events before this position.")]


def before_line(match: Match, seat: int, line: int) -> Match:
    """The match just before a line of the log, counted from 1. The seat must be to move there."""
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
    """These moves as a decision. Raises `IllegalMoveError` unless they are one whole turn."""
    table, played = before.copy(), []
    for place, move in enumerate(moves, 1):
        code = table.check_move(seat, move)
        if table.ends_turn(code) != (place == len(moves)):
            raise IllegalMoveError(say(phrase("refuse.one_turn")), phrase("refuse.one_turn"))
        table.step(seat, code)
        played.append(before.book.texts[code])
    return Decision(before, seat, played, {})
