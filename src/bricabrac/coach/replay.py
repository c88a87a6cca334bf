"""A game as frames: the table after each turn, from every seat's eyes."""

from typing import Any

from bricabrac.engine.match import Match, split_step
from bricabrac.engine.story import advance_telling
from bricabrac.engine.view import View
from bricabrac.text.phrases import Phrase

_SAME_THROUGHOUT = ("game", "edition", "players", "log")


def frames_of(match: Match) -> list[dict[str, Any]]:
    """Each has a spectator's `view`, and in `seats` the keys that each seat sees otherwise."""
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
    return [*frames, _frame(table, story)]


def _frame(table: Match, story: list[Phrase]) -> dict[str, Any]:
    public = _facts(table.view(None))
    seats = [
        {key: value for key, value in _facts(table.view(seat)).items() if value != public[key]}
        for seat in range(len(table.names))
    ]
    return {"line": len(table.steps), "view": public, "seats": seats, "story": story}


def _facts(view: View) -> dict[str, Any]:
    return {key: getattr(view, key) for key in view._KEYS if key not in _SAME_THROUGHOUT}
