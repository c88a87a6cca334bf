"""Fundstücke for reports and for learning."""

from bricabrac.games.fundstuecke.lab.encoding import OBSERVATION, encode
from bricabrac.games.fundstuecke.lab.measures import tally, topics

__all__ = ["OBSERVATION", "encode", "tally", "topics"]
