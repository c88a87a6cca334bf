"""Environments in which one learner plays against bots.

The learner's seat is drawn anew for each game. Its reward is its share of the win, and an action
outside the mask ends the game with a reward of -1.
"""

from collections.abc import Iterable, Sequence
from typing import Any, cast

import gymnasium
import numpy as np

from bricabrac.api import Bot, View
from bricabrac.bots import players as bots
from bricabrac.bots.learning import go_on, match_at, play_move
from bricabrac.bots.levels import LEARNER, Level
from bricabrac.bots.own import BotFile, make_own
from bricabrac.engine.contract import Rulebook
from bricabrac.engine.match import Match
from bricabrac.engine.observer import RENDER_MODES, render_text
from bricabrac.errors import BricabracError
from bricabrac.formats.edition import EditionSource
from bricabrac.games.registry import find_game
from bricabrac.gymnasium.tables import Info, Tables
from bricabrac.jit import Floats, Ints

Opponents = str | Bot | Sequence[str | Bot]


def _rival(given: object, book: Rulebook) -> Level | BotFile | bots.Bot:
    return bots.find_bot(given, book) if isinstance(given, str) else bots.check_object(given, book)


class LearnerVectorEnv(Tables):
    """Steps all its tables together. The learner is the first player, so its seat observes."""

    def __init__(
        self,
        game: str,
        num_envs: int,
        players: int = 4,
        edition: EditionSource = "standard",
        opponents: Opponents = "normal",
        render_mode: str | None = None,
    ) -> None:
        book = find_game(game)
        blank = Match(book, book.edition.load(edition), players)
        is_one = isinstance(opponents, str) or not isinstance(opponents, Iterable)
        given = [opponents] * (players - 1) if is_one else [*cast(Iterable[object], opponents)]
        if len(given) != players - 1:
            raise BricabracError(
                f"{players} players need {players - 1} opponents, not {len(given)}"
            )
        self._rivals = dict(enumerate((_rival(each, book) for each in given), 1))
        levels = [rival if isinstance(rival, Level) else LEARNER for rival in self._rivals.values()]
        super().__init__(blank, [LEARNER, *levels], num_envs, render_mode)
        self._made: dict[int, dict[int, bots.Bot]] = {}  # from files, by table and player

    def _advance(self, some: range, actions: Ints) -> None:
        arena, tables, logs = self._arena, self._tables, self._logs
        arrays = (
            tables,
            arena.players,
            arena.weights,
            actions,
            self._observations,
            self._masks,
            logs,
        )
        for table in [table for table in self._made if table in some and tables["over"][table]]:
            del self._made[table]
        go_on(some.start, some.stop, *arrays)
        for table in (
            some.start + np.flatnonzero(tables["waits"][some.start : some.stop])
        ).tolist():
            while arena.waits(table):
                if (player := int(tables["searcher"][table])) in arena.searches:
                    arena.search_turn(table, logs[table])
                else:
                    play_move(tables, table, logs[table], self._ask(table, player))
                go_on(table, table + 1, *arrays)

    def _ask(self, table: int, player: int) -> int:
        """A file's class is made anew for each seat of each game. An object plays them all."""
        rival = bot = self._rivals[player]
        if isinstance(rival, BotFile):
            made = self._made.setdefault(table, {})
            if player not in made:
                streams = self._tables["scratch"]["streams"][table].tolist()
                made[player] = make_own(rival, hash((*streams, player)) % 2**32)
            bot = made[player]
        match = match_at(self._blank, self._tables, self._logs, table)
        try:
            return bots.ask(cast(bots.Bot, bot), match, match.to_move[0])
        except bots.BotFailure as failure:
            name = rival if isinstance(rival, BotFile) else type(rival).__name__
            raise BricabracError(f"the opponent {name} {failure}") from failure.__cause__


class LearnerEnv(gymnasium.Env[Floats, int]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        players: int = 4,
        edition: EditionSource = "standard",
        opponents: Opponents = "normal",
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

    def sample_mask(self) -> Ints:
        """The mask in the form that `action_space.sample` takes."""
        return self._tables.sample_mask()[0]

    def view(self) -> View:
        return self._tables.view(0)

    def render(self) -> Any:
        return render_text(self.view(), self.render_mode)
