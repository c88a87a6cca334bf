"""What the coach knows of Klunker."""

from bricabrac.games.klunker.coach.counters import tally
from bricabrac.games.klunker.coach.effects import TRIFLE, effects
from bricabrac.games.klunker.coach.remarks import remarks
from bricabrac.games.klunker.coach.rules_of_thumb import THEMES

__all__ = ["THEMES", "TRIFLE", "effects", "remarks", "tally"]
