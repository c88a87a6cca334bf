"""A game as frames: the table after each turn, as each seat saw it."""

from typing import cast

from typing_extensions import TypedDict

from bricabrac.engine.match import Match
from bricabrac.engine.steps import split_step
from bricabrac.engine.story import advance_telling, ending
from bricabrac.engine.view import PositionFacts, own_facts, position_facts
from bricabrac.text.phrases import Phrase


class Frame(TypedDict):
    line: int
    view: PositionFacts  # what a spectator sees
    seats: list[dict[str, object]]  # for each seat, the keys of its view that differ from `view`
    story: list[Phrase]


class Replay(TypedDict):
    frames: list[Frame]


def frames_of(match: Match, winners: list[int] | None = None) -> list[Frame]:
    """The frames of a match. Pass `winners` if they may differ from the best-scoring seats."""
    table, frames = match.rewound(), []
    story: list[Phrase] = []
    between_turns = True
    for step in match.steps:
        if table.to_move:
            if between_turns:
                frames.append(_frame(table, story))
                story = []
            between_turns = table.ends_turn(split_step(step)[1])
        story += advance_telling(table, [step])
    last = _frame(table, story)
    if winners:
        last["view"]["winners"] = winners
        story[-1] |= ending(match, winners)
    return [*frames, last]


def _frame(table: Match, story: list[Phrase]) -> Frame:
    # The log is left out, or each frame would cost as much as the game so far.
    spectator, *views = (
        table.book.view(table.sight(seat, with_log=False))
        for seat in (None, *range(len(table.names)))
    )
    public = position_facts(spectator)
    seats = [{k: v for k, v in own_facts(view).items() if v != public[k]} for view in views]
    view = cast(PositionFacts, public)
    return {"line": len(table.steps), "view": view, "seats": seats, "story": story}
