"""The games as PettingZoo AEC environments. Start with `env`.

This module needs the extra "pettingzoo". In your clone, run `pip install ".[pettingzoo]"`.
"""

import operator
from typing import Any, SupportsIndex, cast

import numpy as np

from bricabrac.api import View
from bricabrac.engine.encoding import HIGHEST, VERSION
from bricabrac.engine.game import seeded
from bricabrac.engine.match import Match
from bricabrac.engine.observer import RENDER_MODES, Observer, check_render_mode, render_text
from bricabrac.errors import BricabracError, IllegalMoveError, missing_extra, quote
from bricabrac.formats.edition import EditionSource
from bricabrac.games.registry import find_game

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ImportError as error:
    raise ImportError(missing_extra("pettingzoo", "bricabrac.pettingzoo")) from error

__all__ = ["TableEnv", "env"]


class TableEnv(AECEnv):  # type: ignore[misc]
    """One table as a PettingZoo AEC environment. Make one with `env`.

    The agents are "player_0", "player_1" and so on, by seat. Secret picks are made in seat order,
    and stay hidden until the last is made. The only reward is a seat's share of the win, at the end
    of the game: 1 for a sole winner, and 0.5 each for two who tie. The environment can be copied
    and pickled.

    Attributes:
        moves: The text of each move, by action number.

    Example:
        >>> import bricabrac
        >>> from bricabrac.pettingzoo import env
        >>> table = env("klunker")
        >>> table.reset(seed=1)
        >>> table.observation_space("player_0").contains(table.observe("player_0"))
        True
        >>> move = bricabrac.make_bot("normal").choose(table.view("player_0"))
        >>> action = table.moves.index(move)
        >>> table.action_space("player_0").contains(action)
        True
        >>> table.step(action)
    """

    def __init__(self, table: Match, render_mode: str | None) -> None:
        super().__init__()
        book = table.book
        self.metadata = {
            "name": f"{book.name}_v{VERSION}",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.render_mode, self.moves = check_render_mode(render_mode), book.texts[: book.move_count]
        self._blank = self._match = table
        self._observer, self._dice = Observer(book), seeded(None)
        self._seats = {f"player_{seat}": seat for seat in range(len(table.names))}
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: spaces.Discrete(len(self.moves)) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, HIGHEST, (self._observer.size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
            )
            for agent in self._seats
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        """Return the `Dict` space of what `observe` returns.

        Args:
            agent: One of `possible_agents`. Any other raises `KeyError`.
        """
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Return the `Discrete` space of all action numbers, legal or not.

        Args:
            agent: One of `possible_agents`. Any other raises `KeyError`.
        """
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, object] | None = None) -> None:
        """Start a new game.

        Args:
            seed: The seed of the draws. With None, the last game's random generator goes on.
            options: Ignored.

        Raises:
            BricabracError: If the seed is not a whole number.
        """
        if seed is not None:
            self._dice = seeded(seed)
        self._match = self._blank.copy()
        self.agents = list(self._seats)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self._go_on()

    def observe(self, agent: str) -> dict[str, Any]:
        """Return an agent's "observation" and "action_mask", as `bricabrac.encode` makes them.

        The mask is all 0 unless the agent is `agent_selection`.

        Args:
            agent: One of `possible_agents`. Any other raises `KeyError`.
        """
        observation, mask = self._observer.observe(self._match.state, self._seats[agent])
        if agent != self.agent_selection:
            mask[:] = 0  # here sealed moves are made one after another
        return {"observation": observation, "action_mask": mask}

    def view(self, agent: str) -> View:
        """Return an agent's `View`, from which any `Bot` can choose.

        Args:
            agent: One of `possible_agents`. Any other raises `KeyError`.
        """
        return cast(View, self._match.view(self._seats[agent]))

    def step(self, action: SupportsIndex | None) -> None:
        """Make a move for the agent in `agent_selection`.

        Args:
            action: The number of a legal move, or None once the game is over.

        Raises:
            IllegalMoveError: If the action is not legal. The game is then unchanged.
            BricabracError: If `reset` has not been called.
        """
        if self._match is self._blank:
            raise BricabracError("call reset() before step()")
        if self._match.is_over:
            self._was_dead_step(action)
            return
        if (
            action is None
            or not hasattr(action, "__index__")
            or not 0 <= operator.index(action) < len(self.moves)
        ):
            raise IllegalMoveError(
                f"an action is from 0 to {len(self.moves) - 1}, not {quote(action)}"
            )
        self._match.play(self._seats[self.agent_selection], self.moves[action])
        self._go_on()

    def _go_on(self) -> None:
        match = self._match
        if not match.to_move:
            match.settle(self._dice.random)
        self.agent_selection = self.possible_agents[match.to_move[0] if match.to_move else 0]
        if match.is_over:
            self.rewards = dict(zip(self._seats, match.shares, strict=True))
            self.terminations = dict.fromkeys(self._seats, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """Draw the table as a spectator sees it: "ansi" returns the text, and "human" prints it."""
        return render_text(self._match.view(None), self.render_mode)

    def close(self) -> None:
        """Do nothing, since the environment holds no resources."""


def env(
    game: str, players: int = 4, edition: EditionSource = "standard", render_mode: str | None = None
) -> TableEnv:
    """Make a PettingZoo AEC environment, in which every seat is an agent.

    Args:
        game: The game's name, as for `bricabrac.new_game`.
        players: The number of seats.
        edition: A built-in name, the path of an edition file, or a mapping.
        render_mode: With "ansi", `render` returns the table as text. With "human", the table is
            printed after each move.

    Returns:
        A `TableEnv`, whose docstring describes the agents and rewards. Call its `reset` first.

    Raises:
        EditionError: If the edition cannot be read or played.
        BricabracError: If the game or the render mode is unknown, or the edition is not for that
            many players.

    Example:
        >>> from bricabrac.pettingzoo import env
        >>> table = env("klunker", players=4, render_mode="ansi")
        >>> table.reset(seed=1)
        >>> for agent in table.agent_iter():
        ...     seen, reward, ended, _, _ = table.last()
        ...     mask = seen["action_mask"]
        ...     table.step(None if ended else table.action_space(agent).sample(mask))
        >>> "over" in table.render()
        True
    """
    book = find_game(game)
    return TableEnv(Match(book, book.edition.load(edition), players), render_mode)
