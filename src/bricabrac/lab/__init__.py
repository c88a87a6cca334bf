"""Many games at once, for designers and researchers."""

from bricabrac.lab.results import Results
from bricabrac.lab.run import simulate

__all__ = ["Results", "simulate"]
