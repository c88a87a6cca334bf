"""The games as PettingZoo AEC environments."""

import operator
from typing import Any, SupportsIndex, cast

import numpy as np

from bricabrac.api import View
from bricabrac.engine.encoding import HIGHEST, VERSION
from bricabrac.engine.game import seeded
from bricabrac.engine.match import Match
from bricabrac.engine.observer import RENDER_MODES, Observer, render_text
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
    """Action `a` is the move `moves[a]`. The only reward is the seat's share of the win."""

    def __init__(self, table: Match, render_mode: str | None) -> None:
        super().__init__()
        book = table.book
        if render_mode not in (None, *RENDER_MODES):
            raise BricabracError(
                f"render_mode must be ansi, human or None, not {quote(render_mode)}"
            )
        self.metadata = {
            "name": f"{book.name}_v{VERSION}",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.render_mode, self.moves = render_mode, book.texts[: book.move_count]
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
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, object] | None = None) -> None:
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
        observation, mask = self._observer.observe(self._match.state, self._seats[agent])
        if agent != self.agent_selection:
            mask[:] = 0  # here sealed moves are made one after another
        return {"observation": observation, "action_mask": mask}

    def view(self, agent: str) -> View:
        """The agent's view, which a built-in bot can choose from."""
        return cast(View, self._match.view(self._seats[agent]))

    def step(self, action: SupportsIndex | None) -> None:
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
        """The table as a spectator sees it."""
        return render_text(self._match.view(None), self.render_mode)

    def close(self) -> None:
        pass


def env(
    game: str, players: int = 4, edition: EditionSource = "standard", render_mode: str | None = None
) -> TableEnv:
    book = find_game(game)
    return TableEnv(Match(book, book.edition.load(edition), players), render_mode)
