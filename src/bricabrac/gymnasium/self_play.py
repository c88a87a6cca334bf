"""An environment in which the caller plays every seat."""

import numpy as np

from bricabrac.bots.learning import step_seats
from bricabrac.bots.levels import LEARNER
from bricabrac.engine.match import Match
from bricabrac.formats.edition import EditionSource
from bricabrac.games.registry import find_game
from bricabrac.gymnasium.tables import Info, Tables
from bricabrac.jit import Ints


class SelfPlayVectorEnv(Tables):
    """Each observation and action is of the seat in `info["seat"]`.

    The reward is that of the seat that has just moved, and `info["rewards"]` has every seat's.
    """

    def __init__(
        self,
        game: str,
        num_envs: int,
        players: int = 4,
        edition: EditionSource = "standard",
        render_mode: str | None = None,
    ) -> None:
        book = find_game(game)
        blank = Match(book, book.edition.load(edition), players)
        super().__init__(blank, [LEARNER] * players, num_envs, render_mode)
        self._rewards = np.zeros((num_envs, players))

    def _advance(self, some: range, actions: Ints) -> None:
        results = self._observations, self._masks, self._logs, self._rewards
        step_seats(some.start, some.stop, self._tables, actions, *results)

    def _info(self) -> Info:
        seats, rewards = self._tables["rotation"].copy(), self._rewards.copy()
        return super()._info() | self._for_all_tables(seat=seats, rewards=rewards)
