"""A step is one line of the log as a number: the move, who made it, and who saw it."""

from bricabrac.jit import compiled

CHANCE = 6  # the seat number of chance
CHANCE_ACTS = 1 << CHANCE
NOBODY, EVERYONE = 6, 7
SPECTATOR = -1
MAX_STEPS = 32768  # more than the longest game of any valid edition

MOVE_MASK, SEAT_SHIFT, WITNESS_SHIFT = 255, 8, 11
LINE_MASK = (1 << WITNESS_SHIFT) - 1
MASK_BITS = 60  # the legal moves are held in two masks of this many bits each


def split_step(step: int) -> tuple[int, int]:
    """A step's seat and move."""
    return (step & LINE_MASK) >> SEAT_SHIFT, step & MOVE_MASK


seat_and_move = compiled(split_step)  # for compiled callers. From Python, `split_step` is quicker
