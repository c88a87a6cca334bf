"""Environments in which one learner plays against bots."""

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
from bricabrac.engine.observer import RENDER_MODES, check_render_mode, render_text
from bricabrac.errors import BricabracError
from bricabrac.formats.edition import EditionSource
from bricabrac.games.registry import find_game
from bricabrac.gymnasium.tables import Info, Tables
from bricabrac.jit import Floats, Ints

Opponents = str | Bot | Sequence[str | Bot]


def _rival(given: object, book: Rulebook) -> Level | BotFile | bots.Bot:
    return bots.find_bot(given, book) if isinstance(given, str) else bots.check_object(given, book)


class LearnerVectorEnv(Tables):
    """Many tables, at each of which one learner plays against bots.

    Each table works like a `LearnerEnv`, whose docstring describes the seats, rewards and
    opponents. All tables step in one compiled call, unless an opponent searches or is your own. A
    finished table starts a new game at the next step, which ignores that table's action.

    Args:
        game: The game's name, as for `bricabrac.new_game`.
        num_envs: The number of tables.
        players: The number of seats at each table, the learner's included.
        edition: A built-in name, the path of an edition file, or a mapping.
        opponents: One bot for all other seats, or a list with a bot for each, as in `LearnerEnv`.
            An object plays its seats at every table.
        render_mode: With "ansi", `render` returns each table as text. With "human", the tables are
            printed after each step.

    Attributes:
        moves: The text of each move, by action number.

    Raises:
        EditionError: If the edition cannot be read or played.
        BricabracError: If the game or an opponent is unknown, `num_envs` is below 1, or the number
            of players or opponents does not fit.

    Example:
        >>> from bricabrac.gymnasium import LearnerVectorEnv
        >>> tables = LearnerVectorEnv("fundstuecke", num_envs=8, opponents="normal")
        >>> observations, info = tables.reset(seed=1)
        >>> actions = info["action_mask"].argmax(axis=1)
        >>> observations, rewards, ended, _, info = tables.step(actions)
        >>> observations.shape, tables.view(0).game
        ((8, 309), 'fundstuecke')
    """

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
        self._made: dict[int, dict[int, bots.Bot]] = {}  # bots made from files, by table and player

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
        """The code of the move that an opponent written in Python chooses.

        A file's class is made anew for each seat of each game. An object plays all its games.
        """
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
    """One table, at which a learner plays against bots. Its seat is drawn anew for each game.

    The only reward is the learner's share of the win, at the end of the game: 1 for a sole win, and
    0.5 for a tie of two. An action outside the mask ends the game with a reward of -1.

    The action mask comes in three forms: `info["action_mask"]` is an `int8` array, `action_masks()`
    suits Stable-Baselines3, and `sample_mask()` suits `action_space.sample`.

    Args:
        game: The game's name, as for `bricabrac.new_game`.
        players: The number of seats, the learner's included.
        edition: A built-in name, the path of an edition file, or a mapping.
        opponents: One bot for all other seats, or a list with a bot for each. A bot is a spec as
            for `bricabrac.make_bot`, a rival's id, or an object with `choose(view)`. A file's class
            is made anew for each seat of each game, and gets a seed if its `__init__` has an
            argument `seed`.
        render_mode: With "ansi", `render` returns the table as text. With "human", the table is
            printed after each step.

    Attributes:
        moves: The text of each move, by action number.

    Raises:
        EditionError: If the edition cannot be read or played.
        BricabracError: If the game or an opponent is unknown, or the number of players or opponents
            does not fit.

    Example:
        >>> from bricabrac.gymnasium import LearnerEnv
        >>> table = LearnerEnv("klunker", players=3, opponents=["easy", "normal"])
        >>> observation, info = table.reset(seed=1)
        >>> ended = False
        >>> while not ended:
        ...     action = table.action_space.sample(table.sample_mask())
        ...     observation, reward, ended, _, info = table.step(action)
        >>> table.view().phase
        'over'
    """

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
        self.moves, self.render_mode = self._tables.moves, check_render_mode(render_mode)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        """Start a new game, and let the bots play until the learner is to move.

        Args:
            seed: The seed of this game and those after it, from 0 up. With None, the last game's
                random generator goes on.
            options: Ignored.

        Returns:
            The observation, and an info dict with "action_mask".

        Raises:
            BricabracError: If an opponent of your own raises an error or plays an illegal move.
        """
        super().reset(seed=seed)
        observations, info = self._tables.reset(seed=int(self.np_random.integers(2**63)))
        return observations[0], {"action_mask": info["action_mask"][0]}

    def step(self, action: int) -> tuple[Floats, float, bool, bool, Info]:
        """Make the learner's move, and let the bots play until the learner is to move again.

        Args:
            action: The number of a move. If the mask forbids it, the game ends with a reward of -1.

        Returns:
            The observation, the reward, whether the game has ended, False (a game is never
            truncated), and an info dict with "action_mask".

        Raises:
            IllegalMoveError: If the action is not in the action space.
            BricabracError: If `reset` has not been called. Also if an opponent of your own raises
                an error or plays an illegal move, after which the table needs a `reset`.
        """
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
        """Return the action mask as a `bool` array, the form that Stable-Baselines3 takes."""
        return np.asarray(self._tables.action_masks()[0])

    def sample_mask(self) -> Ints:
        """Return the action mask in the form that `action_space.sample` takes."""
        return self._tables.sample_mask()[0]

    def view(self) -> View:
        """Return the learner's `View`, from which the observation was made."""
        return self._tables.view(0)

    def render(self) -> Any:
        """Draw the learner's view: "ansi" returns the text, and "human" prints it."""
        return render_text(self.view(), self.render_mode)
