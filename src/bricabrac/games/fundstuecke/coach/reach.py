"""Whether more goods would bring an order within a seat's reach."""

from bricabrac.games.fundstuecke.rules import goods_lacking
from bricabrac.jit import Box, Ints, clone


def would_fill(known: Box, seat: int, order: int, goods: Ints) -> bool:
    """Whether the seat could deliver the order if these goods were added to its stock."""
    richer = clone(known)
    richer["stocks"][0, seat] += goods
    return not goods_lacking(richer[0], seat, order)
