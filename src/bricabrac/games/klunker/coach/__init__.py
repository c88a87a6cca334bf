"""What the coach knows of Klunker."""

from bricabrac.games.klunker.coach.counters import tally
from bricabrac.games.klunker.coach.effects import THEMES, effects
from bricabrac.games.klunker.coach.remarks import remarks

__all__ = ["THEMES", "effects", "remarks", "tally"]
