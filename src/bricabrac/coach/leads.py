"""The first sentence of a reason, which says how the moves of two turns differ."""

from collections import Counter
from collections.abc import Sequence

from bricabrac.engine.match import Match
from bricabrac.engine.preview import outcome
from bricabrac.engine.story import condense
from bricabrac.text.phrases import Phrase, phrase


def listed(parts: Sequence[Phrase], last: str, between: str = "why.comma") -> Phrase:
    """Join phrases with the text key `between`, and the last two with the text key `last`."""
    *others, said = parts
    for place, part in enumerate(reversed(others)):
        said = phrase(between if place else last, first=part, second=said)
    return said


def _deeds(before: Match, seat: int, moves: Sequence[str], others: Sequence[str]) -> list[Phrase]:
    """Phrases for those of a turn's `moves` that the other turn, `others`, lacks."""
    story = outcome(before, seat, [before.book.notation.codes[move] for move in moves])
    firsts = {said["line"]: said for said in reversed(story)}
    extra, deeds = Counter(moves) - Counter(others), []
    for line, move in enumerate(moves, len(before.steps) + 1):
        if extra[move] > 0:
            extra[move] -= 1
            deeds.append(firsts[line] | {"say": f"{firsts[line]['say']}.do"})
    return condense(deeds)


def lead(before: Match, seat: int, better: Sequence[str], worse: Sequence[str]) -> Phrase:
    if before.is_sealed:
        these, those = (
            phrase(f"{before.book.name}.move.{move.replace(' ', '.')}")
            for move in (*better, *worse)
        )
        return phrase("why.lead.pick", these=these, those=those)
    extra, lacking = _deeds(before, seat, better, worse), _deeds(before, seat, worse, better)
    if len(extra) == len(lacking) == 1 and len(condense([*extra, *lacking])) == 1:
        return phrase("why.lead.swap", these=extra[0], items=lacking[0]["items"])
    sides = {"these": extra, "those": lacking}
    joints = ("why.and", "why.comma") if extra else ("why.nor", "why.nor")
    told = {name: listed(deeds, *joints) for name, deeds in sides.items() if deeds}
    key = "_".join(told) or "order"
    if extra and lacking and (set(better) & set(worse)) - {before.closer}:
        key = "in_part"  # otherwise the named moves would seem to be the whole turns
    return phrase(f"why.lead.{key}", **told)
