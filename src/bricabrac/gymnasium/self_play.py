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
    """Many tables, at which you play every seat. All tables step in one compiled call.

    `info["seat"]` has the seat that is to move at each table. The table's observation, its mask and
    its next action belong to that seat. Secret picks are made in seat order, and stay hidden until
    the last is made.

    When a game ends, `info["rewards"]` has every seat's share of the win, by table and seat. The
    rewards that `step` returns are only those of the seats that have just moved. An action outside
    the mask ends the game, with a reward of -1 for the seat that chose it. A finished table starts
    a new game at the next step, which ignores that table's action.

    Args:
        game: The game's name, as for `bricabrac.new_game`.
        num_envs: The number of tables.
        players: The number of seats at each table.
        edition: A built-in name, the path of an edition file, or a mapping.
        render_mode: With "ansi", `render` returns each table as text. With "human", the tables are
            printed after each step.

    Attributes:
        moves: The text of each move, by action number.

    Raises:
        EditionError: If the edition cannot be read or played.
        BricabracError: If the game is unknown, `num_envs` is below 1, or the edition is not for
            that many players.

    Example:
        >>> from bricabrac.gymnasium import SelfPlayVectorEnv
        >>> tables = SelfPlayVectorEnv("klunker", num_envs=8, players=4)
        >>> observations, info = tables.reset(seed=1)
        >>> for _ in range(100):
        ...     observations, rewards, ended, _, info = tables.step(tables.random_actions())
        >>> info["seat"].shape, info["rewards"].shape
        ((8,), (8, 4))
        >>> tables.view(0).seat == int(info["seat"][0])
        True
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
