"""Gymnasium environments in which one learner plays against built-in bots.

The learner's seat is drawn anew for each game. Its reward is its share of the win, and an action
outside the mask ends the game with a reward of -1.
"""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np

from bricabrac.api import View
from bricabrac.bots.arena import Arena
from bricabrac.bots.learning import step_tables
from bricabrac.bots.levels import LEARNER, parse_level
from bricabrac.engine.encoding import HIGHEST, VERSION, flat, observation_of
from bricabrac.engine.match import Match
from bricabrac.engine.observer import render_text
from bricabrac.engine.steps import MAX_STEPS
from bricabrac.errors import BricabracError, IllegalMoveError, missing_extra, quote
from bricabrac.formats.edition import EditionSource
from bricabrac.games.registry import GAMES, find_game
from bricabrac.jit import Floats, Ints

try:
    import gymnasium
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space
except ImportError as error:
    raise ImportError(missing_extra("pettingzoo", "bricabrac.gymnasium")) from error

__all__ = ["LearnerEnv", "LearnerVectorEnv"]
Info = dict[str, Any]


class LearnerVectorEnv(VectorEnv[Floats, Ints, Floats]):
    """Steps all its tables together. A finished table starts anew at the next step."""

    def __init__(
        self,
        game: str,
        num_envs: int,
        players: int = 4,
        edition: EditionSource = "standard",
        opponents: str | Sequence[str] = "normal",
    ) -> None:
        book = find_game(game)
        self._blank = table = Match(book, book.edition.load(edition), players)
        rivals = [opponents] * (players - 1) if isinstance(opponents, str) else opponents
        if len(rivals) != players - 1:
            raise BricabracError(
                f"{players} players need {players - 1} opponents, not {len(rivals)}"
            )
        if num_envs < 1:
            raise BricabracError(f"num_envs must be 1 or more, not {num_envs}")
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.num_envs, self.moves = num_envs, book.texts[: book.move_count]
        self._arena = Arena(table, [LEARNER, *map(parse_level, rivals)], num_envs)
        self._tables = self._arena.tables
        self._observations = np.zeros(num_envs, observation_of(book))
        self._masks = np.zeros((num_envs, book.move_count), np.int8)
        self._logs = np.zeros((num_envs, MAX_STEPS), np.int16)
        shape = flat(self._observations).shape[1:]
        self.single_observation_space = gymnasium.spaces.Box(0, HIGHEST, shape, np.float32)
        self.single_action_space = gymnasium.spaces.Discrete(book.move_count)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        super().reset(seed=seed)
        streams = self.np_random.integers(2**63, size=(self.num_envs, 2))
        self._tables["scratch"]["streams"] = streams
        self._tables["over"] = True
        observations, *_, info = self._step(np.zeros(self.num_envs, np.int64))
        return observations, info

    def step(self, actions: Ints) -> tuple[Floats, Floats, Floats, Floats, Info]:
        chosen, count = np.asarray(actions), len(self.moves)
        if not self._tables["length"][0]:
            raise BricabracError("call reset() before step()")
        whole = chosen.shape == (self.num_envs,) and chosen.dtype.kind in "iu"
        if not whole or chosen.min() < 0 or chosen.max() >= count:
            raise IllegalMoveError(
                f"each table needs an action from 0 to {count - 1}, not {quote(actions)}"
            )
        return self._step(np.array(chosen, np.int64))

    def action_masks(self) -> Ints:
        return self._masks.astype(bool)

    @property
    def decisions(self) -> int:
        """The moves made so far, the bots' included."""
        return int(self._tables["decisions"].sum())

    def view(self, table: int) -> View:
        """The learner's view at one table."""
        match, played = self._blank.copy(), self._tables[table]
        for step in self._logs[table, : played["length"]].tolist():
            match.repeat(step)
        return cast(View, match.view(int(played["rotation"])))

    def _step(self, actions: Ints) -> tuple[Floats, Floats, Floats, Floats, Info]:
        tables = self._tables
        step_tables(self._arena, actions, self._observations, self._masks, self._logs)
        ended, info = tables["over"] != 0, {"action_mask": self._masks.copy()}
        return flat(self._observations).copy(), tables["reward"].copy(), ended, ended & False, info


class LearnerEnv(gymnasium.Env[Floats, int]):
    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        players: int = 4,
        edition: EditionSource = "standard",
        opponents: str | Sequence[str] = "normal",
        render_mode: str | None = None,
    ) -> None:
        self._tables = LearnerVectorEnv(game, 1, players, edition, opponents)
        self.observation_space = self._tables.single_observation_space
        self.action_space = self._tables.single_action_space
        self.moves, self.render_mode = self._tables.moves, render_mode

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        super().reset(seed=seed)
        observations, info = self._tables.reset(seed=int(self.np_random.integers(2**63)))
        return observations[0], {"action_mask": info["action_mask"][0]}

    def step(self, action: int) -> tuple[Floats, float, bool, bool, Info]:
        observations, rewards, ended, _, info = self._tables.step(np.array([action]))
        if self.render_mode == "human":
            self.render()
        return (
            observations[0],
            float(rewards[0]),
            bool(ended[0]),
            False,
            {"action_mask": info["action_mask"][0]},
        )

    def action_masks(self) -> Ints:
        return np.asarray(self._tables.action_masks()[0])

    def view(self) -> View:
        return self._tables.view(0)

    def render(self) -> Any:
        return render_text(self.view(), self.render_mode)


for _name in (name for name, book in GAMES.items() if book.lab):
    gymnasium.register(
        f"bricabrac/{_name.title()}-v{VERSION}",
        entry_point=f"{__name__}:LearnerEnv",
        vector_entry_point=f"{__name__}:LearnerVectorEnv",
        kwargs={"game": _name},
    )
