"""Many games at once, for designers and researchers."""

from bricabrac.lab.ladder import Ladder, rank
from bricabrac.lab.results import Results
from bricabrac.lab.simulation import simulate

__all__ = ["Ladder", "Results", "rank", "simulate"]
