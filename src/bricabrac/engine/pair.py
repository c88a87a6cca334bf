"""Two turns that the coach compares. Each game extends the pair with what it looks for."""

from collections.abc import Sequence
from typing import Any

from bricabrac.engine.effects import THIS_ROUND, Trials
from bricabrac.engine.turn import Turn
from bricabrac.jit import Ints


class Pair:
    """Two turns and their simulations, the better first."""

    def __init__(self, turns: Sequence[Turn[Any]], trials: Trials) -> None:
        self.turns, self.trials, self.seat = turns, trials, turns[0].seat
        self.rivals = [other for other in range(len(turns[0].before.players)) if other != self.seat]

    def count(self, counter: int) -> Ints:
        """One of the game's counters at the end of this round, by turn and simulation."""
        return self.trials.counts[..., THIS_ROUND, counter]

    def threats(self) -> dict[int, float]:
        """How much each rival's points count against the seat: most for the likeliest winner."""
        chances = self.trials.chances[..., self.rivals].mean((0, 1)) + 0.01
        return dict(zip(self.rivals, (chances / chances.sum()).tolist(), strict=True))
