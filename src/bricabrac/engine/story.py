"""A log retold as phrases. The teller is a spectator, so a story holds no secret."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from bricabrac.engine import kernel
from bricabrac.engine.match import Match
from bricabrac.engine.steps import SPECTATOR, split_step
from bricabrac.jit import fields_of
from bricabrac.text.phrases import Phrase, phrase

_NO_STEPS = np.empty(0, np.int16)


class Teller:
    """Follows a match. Call `tell_last_step` after each of the match's steps."""

    def __init__(self, match: Match) -> None:
        self._match, self._public = match, _public(match)

    def tell_last_step(self) -> list[Phrase]:
        """The phrases of the latest step, each with that step's `line` in the log."""
        match, before = self._match, self._public
        self._public = _public(match)
        told = list(match.book.story.narrate(before, self._public, *split_step(match.steps[-1])))
        if match.is_over:
            told.append(ending(match, match.winners))
        return [said | {"line": len(match.steps)} for said in told]


def ending(match: Match, winners: list[int]) -> Phrase:
    """The last phrase of a story."""
    return phrase("story.over", seats=winners, n=len(winners), top=match.scores[winners[0]])


def advance_telling(match: Match, steps: Iterable[int]) -> list[Phrase]:
    """Apply legal steps to a match, and tell what happened."""
    teller, story = Teller(match), []
    for step in steps:
        match.repeat(step)
        story += teller.tell_last_step()
    return story


def tell(match: Match, since: int = 0) -> list[Phrase]:
    """The story of the lines after `since`."""
    return advance_telling(match.rewound(since), match.steps[since:])


def break_down(match: Match, story: Sequence[Phrase]) -> list[dict[str, int]]:
    """Each seat's final score in parts."""
    public = _public(match)
    return [match.book.story.break_down(public, seat, story) for seat in range(len(match.names))]


def _public(match: Match) -> object:
    known = np.zeros(1, match.state.dtype)
    kernel.look(match.state, SPECTATOR, known, _NO_STEPS)
    return fields_of(known)


def condense(story: Iterable[Phrase]) -> list[Phrase]:
    """Merge neighbouring phrases that differ only in their items."""
    told: list[Phrase] = []
    for said in story:
        last = told[-1] if told else phrase("")
        if (
            "items" in said
            and "n" not in said
            and last | {"items": said["items"], "line": said["line"]} == said
        ):
            told[-1] = said | {"items": dict(Counter(last["items"]) + Counter(said["items"]))}
        else:
            told.append(said)
    return told
