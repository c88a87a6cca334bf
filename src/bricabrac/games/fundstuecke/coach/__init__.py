"""What the coach knows of Fundstücke."""

from bricabrac.games.fundstuecke.coach.counters import tally
from bricabrac.games.fundstuecke.coach.effects import THEMES, effects
from bricabrac.games.fundstuecke.coach.remarks import remarks

__all__ = ["THEMES", "effects", "remarks", "tally"]
