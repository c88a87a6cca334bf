"""Fundstücke, by Friedemann Friese."""

from pathlib import Path

from bricabrac.core.rulebook import Rulebook
from bricabrac.games.fundstuecke import advice, edition, state, story, strategy, view

BOOK = Rulebook(
    title="Fundstücke",
    folder=Path(__file__).parent,
    edition=edition.FundstueckeEdition,
    view=view.FundstueckeView,
    texts=state.TEXTS,
    move_count=state.TOKEN,
    taste=strategy.TASTE,
    lay_out=edition.lay_out,
    refuse=story.refuse,
    narrate=story.narrate,
    advise=advice.advise,
)
