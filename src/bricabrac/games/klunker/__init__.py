"""Klunker, by Uwe Rosenberg."""

from pathlib import Path

from bricabrac.core.rulebook import Rulebook
from bricabrac.games.klunker import advice, edition, state, story, strategy, view

BOOK = Rulebook(
    title="Klunker",
    folder=Path(__file__).parent,
    edition=edition.KlunkerEdition,
    view=view.KlunkerView,
    texts=state.TEXTS,
    move_count=state.BANK,
    taste=strategy.TASTE,
    lay_out=edition.lay_out,
    refuse=story.refuse,
    narrate=story.narrate,
    advise=advice.advise,
    line_up=advice.line_up,
)
