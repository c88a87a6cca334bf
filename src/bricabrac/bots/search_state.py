"""What a search works on: the candidate turns, and what it has found out about them."""

from typing import Annotated, Any, Protocol

import numpy as np

from bricabrac.engine.scratch import MAX_SEATS, Scratch
from bricabrac.jit import Box, Floats, Ints, Long, Records, layout

MAX_TURNS = 32
LONGEST_TURN = 72
MAX_WORLDS = 512
FEATURES = 32
NEURONS = 32


class Study(Protocol):
    seed: Long
    worlds: Long  # how many have been imagined
    reading: Long  # whether they heed how the rivals have played
    count: Long
    lengths: Annotated[Ints, "i8", MAX_TURNS]
    moves: Annotated[Ints, "i2", (MAX_TURNS, LONGEST_TURN)]
    marks: Annotated[Ints, "i8", MAX_TURNS]  # tells turns with the same outcome
    ranking: Annotated[Ints, "i8", MAX_TURNS]
    totals: Annotated[Floats, "f8", MAX_TURNS]
    # For sealed moves, by seat and turn.
    habits: Annotated[Floats, "f8", (MAX_SEATS, MAX_TURNS)]
    payoffs: Annotated[Floats, "f8", (MAX_SEATS, MAX_TURNS)]
    mixes: Annotated[Floats, "f8", (MAX_SEATS, MAX_TURNS)]
    tries: Annotated[Ints, "i8", MAX_SEATS]
    # For judging a position.
    features: Annotated[Floats, "f4", FEATURES]
    neurons: Annotated[Floats, "f4", NEURONS]
    chances: Annotated[Floats, "f8", MAX_SEATS]


STUDY = layout(Study)


def imagine(
    known: Any,
    seat: int,
    steps: Ints,
    scratch: Scratch,
    worlds: Records,
    weights: Any,
    reading: bool,
) -> None:
    """Fill `worlds` with whole states that fit what the seat has seen, as likely as they are.

    `steps` is the seat's veiled log. Its secrets are filled in to fit the last world.
    With `reading`, worlds in which the rivals' moves made sense are the more likely.
    """
    raise NotImplementedError


def new_study(state: Box) -> tuple[Box, Records]:
    """A study, and room for its worlds. The last of those is the one that is played on."""
    return np.zeros(1, STUDY), np.zeros(MAX_WORLDS + 1, state.dtype)
