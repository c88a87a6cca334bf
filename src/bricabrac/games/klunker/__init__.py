"""Klunker, by Uwe Rosenberg."""

from pathlib import Path

from bricabrac.engine.contract import Rulebook
from bricabrac.games.klunker import edition, state, story, view
from bricabrac.games.klunker.bot import features, heuristic, worlds
from bricabrac.games.klunker.coach import advice, reasons
from bricabrac.games.klunker.lab import encoding, measures

__all__ = ["BOOK", "features", "worlds"]  # these two register their compiled functions

BOOK = Rulebook(
    title="Klunker",
    folder=Path(__file__).parent,
    edition=edition.KlunkerEdition,
    view=view.KlunkerView,
    texts=state.TEXTS,
    move_count=state.BANK,
    weights=heuristic.WEIGHTS,
    observation=encoding.OBSERVATION,
    lay_out=edition.lay_out,
    topics=measures.topics,
    refuse=story.refuse,
    narrate=story.narrate,
    advise=advice.advise,
    forced=advice.forced,
    explain=reasons.explain,
    line_up=advice.line_up,
)
