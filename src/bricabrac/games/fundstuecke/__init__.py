"""Fundstücke, by Friedemann Friese."""

from pathlib import Path

from bricabrac.engine.contract import Rulebook
from bricabrac.games.fundstuecke import edition, state, story, view
from bricabrac.games.fundstuecke.bot import features, heuristic, worlds
from bricabrac.games.fundstuecke.coach import advice, reasons
from bricabrac.games.fundstuecke.lab import encoding, measures

__all__ = ["BOOK", "features", "worlds"]  # these two register their compiled functions

BOOK = Rulebook(
    title="Fundstücke",
    folder=Path(__file__).parent,
    edition=edition.FundstueckeEdition,
    view=view.FundstueckeView,
    texts=state.TEXTS,
    move_count=state.TOKEN,
    weights=heuristic.WEIGHTS,
    observation=encoding.OBSERVATION,
    lay_out=edition.lay_out,
    topics=measures.topics,
    refuse=story.refuse,
    narrate=story.narrate,
    advise=advice.advise,
    forced=advice.forced,
    explain=reasons.explain,
)
