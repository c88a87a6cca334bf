"""What moves would do, worked out by playing them on what the seat knows."""

from collections.abc import Mapping, Sequence
from typing import cast

from pydantic import BaseModel, Field

from bricabrac.engine.match import Match
from bricabrac.engine.steps import SEAT_SHIFT
from bricabrac.engine.story import advance_telling
from bricabrac.engine.view import View, ViewFacts, sight_of
from bricabrac.errors import IllegalMoveError
from bricabrac.jit import unpack
from bricabrac.text.phrases import Phrase, phrase, say


class Preview(BaseModel):
    view: ViewFacts = Field(description="The seat's view after the moves.")
    story: list[Phrase] = Field(description="What the moves would do.")
    options: dict[str, list[Phrase]] = Field(description="What each legal move would then do.")
    refusals: dict[str, Phrase] = Field(description="Why each other move is not legal.")
    advice: Mapping[str, object] = Field(description="What is at stake. Each game has its keys.")


def preview(view: View, draft: Sequence[str] = ()) -> Preview:
    """The table after a turn's first moves, and the outcome or the refusal of each next move."""
    seat, match = view.seat, Match.of_sight(sight_of(view))
    assert seat is not None
    book = match.book
    story: list[Phrase] = []
    _line_up(match, seat)
    for move in draft:
        trial = match.copy()
        trial.play(seat, move)
        if match.is_sealed or trial.awaits_chance:
            raise IllegalMoveError(say(phrase("refuse.no_preview")), phrase("refuse.no_preview"))
        story += advance_telling(match, trial.steps[-1:])
        _line_up(match, seat)
    options: dict[str, list[Phrase]] = {}
    refusals: dict[str, Phrase] = {}
    if seat in match.to_move:
        legal = match.legal_of(seat)
        options = {text: outcome(match, seat, [code]) for text, code in legal.items()}
        known = unpack(match.state)
        refusals = {
            text: book.story.refuse(known, seat, code)
            for code, text in enumerate(book.texts[: book.move_count])
            if text not in options
        }
    return Preview(
        view=cast(ViewFacts, match.view(seat).to_dict()),
        story=story,
        options=options,
        refusals=refusals,
        advice=book.previews.advise(match.state, seat) if book.previews else {},
    )


def outcome(match: Match, seat: int, moves: Sequence[int]) -> list[Phrase]:
    """The story that these legal moves would have. It is empty for a sealed move."""
    steps = [] if match.is_sealed else [move | seat << SEAT_SHIFT for move in moves]
    return advance_telling(match.copy(), steps)


def check_line_up(view: View, moves: Sequence[str]) -> None:
    """Raise `IllegalMoveError` unless the seat is sure to be allowed these moves, one a turn."""
    seat, match = view.seat, Match.of_sight(sight_of(view))
    assert seat is not None
    for move in moves:
        if not _line_up(match, seat):
            raise IllegalMoveError(say(phrase("refuse.no_line_up")), phrase("refuse.no_line_up"))
        match.play(seat, move)


def check_ahead(view: View, moves: Sequence[str]) -> None:
    """Raise `IllegalMoveError` unless the seat can make these moves, now or as a line-up."""
    seat, match, ended = view.seat, Match.of_sight(sight_of(view)), False
    assert seat is not None
    for place, move in enumerate(moves):
        if ended and not _line_up(match, seat):
            said = phrase("refuse.turn_ended", move=moves[place - 1], rest=move)
            raise IllegalMoveError(say(said), said)
        try:
            code = match.check_move(seat, move)
        except IllegalMoveError as error:
            if not place:
                raise
            raise IllegalMoveError(f"After {', '.join(moves[:place])}: {error}") from None
        ended = match.ends_turn(code)
        if moves[place + 1 :] and not match.is_sealed:
            match.step(seat, code)


def _line_up(match: Match, seat: int) -> bool:
    if not (match.book.previews and match.book.previews.line_up(match.state, seat)):
        return False
    match.refresh()
    return True
