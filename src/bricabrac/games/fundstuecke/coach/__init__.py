"""What the coach knows of Fundstücke."""

from bricabrac.games.fundstuecke.coach.counters import tally
from bricabrac.games.fundstuecke.coach.effects import TRIFLE, effects
from bricabrac.games.fundstuecke.coach.remarks import remarks
from bricabrac.games.fundstuecke.coach.rules_of_thumb import THEMES

__all__ = ["THEMES", "TRIFLE", "effects", "remarks", "tally"]
