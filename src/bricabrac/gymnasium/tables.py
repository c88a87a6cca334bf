"""What the vector environments share: many tables, their seeds, masks and views."""

from collections.abc import Sequence
from typing import Any, cast

import gymnasium
import numpy as np
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from bricabrac.api import View
from bricabrac.bots.arena import Arena
from bricabrac.bots.learning import match_at, sample_actions
from bricabrac.bots.levels import Level
from bricabrac.engine.encoding import HIGHEST, flat, observation_of
from bricabrac.engine.match import Match
from bricabrac.engine.observer import RENDER_MODES, check_render_mode, render_text
from bricabrac.engine.scratch import new_scratch
from bricabrac.engine.steps import MAX_STEPS
from bricabrac.errors import BricabracError, IllegalMoveError, quote
from bricabrac.jit import Floats, Ints

Info = dict[str, Any]
Seeds = int | Sequence[int | None] | None


class Tables(VectorEnv[Floats, Ints, Floats]):
    """The base of both vector environments. A table's `rotation` is the seat that observes it."""

    metadata = {  # noqa: RUF012
        "autoreset_mode": AutoresetMode.NEXT_STEP,
        "render_modes": RENDER_MODES,
        "render_fps": 1,
    }

    def __init__(
        self, blank: Match, levels: Sequence[Level], num_envs: int, render_mode: str | None
    ) -> None:
        if not isinstance(num_envs, int | np.integer) or num_envs < 1:
            raise BricabracError(f"num_envs must be 1 or more, not {quote(num_envs)}")
        book = blank.book
        self.metadata, self.render_mode = dict(self.metadata), check_render_mode(render_mode)
        self.num_envs, self.moves = num_envs, book.texts[: book.move_count]
        self._blank, self._arena = blank, Arena(blank, levels, num_envs)
        self._tables, self._is_reset = self._arena.tables, False
        self._observations = np.zeros(num_envs, observation_of(book))
        self._masks = np.zeros((num_envs, book.move_count), np.int8)
        self._logs = np.zeros((num_envs, MAX_STEPS), np.int16)
        self._sampling = new_scratch()
        self._dice: dict[int, np.random.Generator] = {}  # of the tables that have their own seed
        shape = flat(self._observations).shape[1:]
        self.single_observation_space = gymnasium.spaces.Box(0, HIGHEST, shape, np.float32)
        self.single_action_space = gymnasium.spaces.Discrete(book.move_count)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(self, *, seed: Seeds = None, options: Info | None = None) -> tuple[Floats, Info]:
        """Start new games, at all tables or at some.

        Args:
            seed: One seed for all tables, or a list with a seed for each. With a list, each table
                of a `LearnerVectorEnv` plays as a `LearnerEnv` does with that seed.
            options: `{"reset_mask": mask}` resets only the tables for which the `bool` array `mask`
                is true.

        Returns:
            The observations by table, and an info dict. `info["action_mask"]` is an `int8` array by
            table and action.

        Raises:
            BricabracError: If the seeds or the mask do not fit the number of tables, or the first
                reset leaves out a table. Also if an opponent of your own fails, as in `step`.
        """
        chosen = self._chosen((options or {}).get("reset_mask"))
        self._tables["scratch"]["streams"][chosen] = self._streams(seed, chosen)[chosen]
        self._tables["over"][chosen] = True
        self._reseed(chosen)
        if chosen.all():
            self._sampling = new_scratch(int(self._tables["scratch"]["streams"][0].sum()))
        self._is_reset, actions = False, np.zeros(self.num_envs, np.int64)
        for start, stop in np.flatnonzero(np.diff(chosen, prepend=0, append=0)).reshape(-1, 2):
            self._advance(range(start, stop), actions)
        self._is_reset = True
        return flat(self._observations).copy(), self._info()

    def step(self, actions: Ints) -> tuple[Floats, Floats, Floats, Floats, Info]:
        """Make one move at each table. A table whose game has ended starts a new one instead.

        Args:
            actions: A move's number for each table. An action that the mask forbids ends that
                table's game with a reward of -1.

        Returns:
            The observations, the rewards, which games have ended, which were truncated (none ever
            is), and an info dict as from `reset`.

        Raises:
            IllegalMoveError: If `actions` is not in the action space.
            BricabracError: If `reset` has not been called. Also if an opponent of your own raises
                an error or plays an illegal move, after which all tables need a `reset`.
        """
        chosen, count = np.asarray(actions), len(self.moves)
        if not self._is_reset:
            raise BricabracError("call reset() before step()")
        whole = chosen.shape == (self.num_envs,) and chosen.dtype.kind in "iu"
        if not whole or chosen.min() < 0 or chosen.max() >= count:
            raise IllegalMoveError(
                f"each table needs an action from 0 to {count - 1}, not {quote(actions)}"
            )
        self._reseed(self._tables["over"])
        self._is_reset = False  # if a bot fails, some tables are left in the middle of a step
        self._advance(range(self.num_envs), np.array(chosen, np.int64))
        self._is_reset = True
        if self.render_mode == "human":
            self.render()
        ended, rewards = self._tables["over"] != 0, self._tables["reward"].copy()
        return flat(self._observations).copy(), rewards, ended, ended & False, self._info()

    def action_masks(self) -> Ints:
        """Return the action masks as a `bool` array, the form that Stable-Baselines3 takes."""
        return self._masks.astype(bool)

    def sample_mask(self) -> tuple[Ints, ...]:
        """Return the action masks in the form that `action_space.sample` takes."""
        return tuple(self._masks.copy())

    def random_actions(self) -> Ints:
        """Draw a legal action for each table. This is far quicker than `action_space.sample`."""
        return sample_actions(self._masks, self._sampling, np.zeros(self.num_envs, np.int64))

    @property
    def decisions(self) -> int:
        """The number of moves made so far at all tables, the bots' included."""
        return int(self._tables["decisions"].sum())

    def view(self, table: int) -> View:
        """Return the `View` from which a table's observation was made.

        Args:
            table: The table's number, from 0.

        Raises:
            IndexError: If there is no such table.
        """
        match = match_at(self._blank, self._tables, self._logs, range(self.num_envs)[table])
        return cast(View, match.view(int(self._tables["rotation"][table])))

    def render(self) -> tuple[Any, ...]:
        """Draw each table's view: "ansi" returns the texts, and "human" prints them."""
        return tuple(render_text(self.view(i), self.render_mode) for i in range(self.num_envs))

    def _advance(self, some: range, actions: Ints) -> None:
        """Make these tables' moves, or start anew where a game is over."""
        raise NotImplementedError

    def _info(self) -> Info:
        return self._for_all_tables(action_mask=self._masks.copy())

    def _for_all_tables(self, **facts: Ints) -> Info:
        """Info in Gymnasium's form, where `_key` says which tables have a value for `key`."""
        return facts | {f"_{key}": np.ones(self.num_envs, bool) for key in facts}

    def _chosen(self, mask: object) -> Ints:
        chosen = np.ones(self.num_envs, bool) if mask is None else np.asarray(mask)
        if chosen.shape != (self.num_envs,) or chosen.dtype != bool:
            raise BricabracError(f"reset_mask needs {self.num_envs} booleans, not {quote(mask)}")
        if not (self._is_reset or chosen.all()):
            raise BricabracError("reset all tables before using reset_mask")
        return chosen

    def _streams(self, seed: Seeds, chosen: Ints) -> Ints:
        """Seed the generators, and draw random streams for the tables with no seed of their own."""
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            self._dice = {table: dice for table, dice in self._dice.items() if not chosen[table]}
        elif seed is not None:
            if np.ndim(cast(Any, seed)) != 1 or len(seed) != self.num_envs:
                wanted = f"one seed, or a list of {self.num_envs}"
                raise BricabracError(f"give {wanted}, not {quote(seed)}")
            given = ((table, each) for table, each in enumerate(seed) if each is not None)
            self._dice |= {table: np_random(int(each))[0] for table, each in given if chosen[table]}
        return self.np_random.integers(2**63, size=(self.num_envs, 2))

    def _reseed(self, starting: Ints) -> None:
        """Give each starting table with its own seed the streams that a `LearnerEnv` would have."""
        for table in np.flatnonzero(starting).tolist() if self._dice else ():
            if dice := self._dice.get(table):
                own, _ = np_random(int(dice.integers(2**63)))
                self._tables["scratch"]["streams"][table] = own.integers(2**63, size=2)
