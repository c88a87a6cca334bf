"""Klunker for reports and for learning."""

from bricabrac.games.klunker.lab.encoding import OBSERVATION, encode
from bricabrac.games.klunker.lab.measures import tally, topics

__all__ = ["OBSERVATION", "encode", "tally", "topics"]
