"""Importing this module registers each game with OpenSpiel, as "bricabrac_" and the game's name.

It needs the extra "openspiel". In your clone, run `pip install ".[openspiel]"`.

The games are sequential, since OpenSpiel's search needs that. So secret picks are hidden moves in
seat order. Draws are explicit chance nodes. The games have observation tensors, serialisation and
`resample_from_infostate`, and can be copied and pickled. Use them with OpenSpiel's Python
algorithms, such as `ismcts`.

An action is a move's number in `bricabrac.actions`. The only reward is a seat's share of the win.
An information state is the seat's log, with "?" in place of each secret. An observer always sees
one seat's whole view: there is no observer of only the public or only the private facts.

`pyspiel.load_game` takes two parameters. `players` is the number of seats, by default 4. `edition`
is a built-in name or the path of an edition file, by default "standard". A bad edition raises
`EditionError`, and a number of players that it does not allow raises `BricabracError`.

Example:
    >>> import pyspiel
    >>> import bricabrac.openspiel
    >>> game = pyspiel.load_game("bricabrac_klunker", {"players": 3, "edition": "1999"})
    >>> len(game.new_initial_state().chance_outcomes())
    7

    In a game string, OpenSpiel reads bare digits as a number. So write `_1999` there:

    >>> pyspiel.load_game("bricabrac_klunker(players=3,edition=_1999)").num_players()
    3
"""

from collections.abc import Callable
from typing import Any, cast

import numpy as np

from bricabrac.api import View
from bricabrac.bots.analysis import imagine
from bricabrac.engine.contract import Rulebook
from bricabrac.engine.match import Match
from bricabrac.engine.observer import Observer
from bricabrac.engine.scratch import MAX_SEATS
from bricabrac.engine.steps import CHANCE, MAX_STEPS, split_step
from bricabrac.errors import BricabracError, IllegalMoveError, missing_extra, quote
from bricabrac.formats.edition import Edition
from bricabrac.games.registry import GAMES

try:
    import pyspiel
except ImportError as error:
    raise ImportError(missing_extra("openspiel", "bricabrac.openspiel")) from error

DEFAULTS: dict[str, Any] = {"players": 4, "edition": "standard"}
# OpenSpiel reads `edition=1999` in a game's string as a number, so there it is `edition=_1999`.
NOT_A_NUMBER = "_"


def _game_type(book: Rulebook) -> Any:
    kinds = pyspiel.GameType
    return kinds(
        short_name=f"bricabrac_{book.name}",
        long_name=book.title,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.CONSTANT_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        min_num_players=2,
        max_num_players=MAX_SEATS,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=DEFAULTS,
    )


class _Game(pyspiel.Game):  # type: ignore[misc]
    book: Rulebook

    def __init__(self, params: dict[str, Any] | None = None, rules: Edition | None = None) -> None:
        """A copy or pickle passes the edition as `rules`, since its file may be out of reach."""
        book, given = self.book, DEFAULTS | (params or {})
        edition = str(given["edition"])
        if (bare := edition.removeprefix(NOT_A_NUMBER)).isdigit():
            edition, given["edition"] = bare, NOT_A_NUMBER + bare
        self.table = Match(book, rules or book.edition.load(edition), given["players"])
        info = pyspiel.GameInfo(
            num_distinct_actions=book.move_count,
            max_chance_outcomes=len(book.texts) - book.move_count,
            num_players=given["players"],
            min_utility=0.0,
            max_utility=1.0,
            utility_sum=1.0,
            max_game_length=MAX_STEPS,
        )
        super().__init__(_game_type(book), info, given)

    def new_initial_state(self) -> "State":
        return State(self)

    def max_chance_nodes_in_history(self) -> int:
        return MAX_STEPS

    def __reduce__(self) -> tuple[object, ...]:
        """OpenSpiel's own pickling would restore only the C++ part of the game."""
        return type(self), (self.get_parameters(), self.table.edition)

    def make_py_observer(self, kind: Any = None, params: Any = None) -> "_Observer | None":
        """An observer of one seat's whole view, or None if any other kind is asked for."""
        if params:
            raise BricabracError(f"observers take no parameters, not {quote(params)}")
        if kind and not (
            kind.public_info and kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        ):
            return None
        return _Observer(self.table, recall=bool(kind and kind.perfect_recall))


class State(pyspiel.State):  # type: ignore[misc]
    """An OpenSpiel state of one of the games. Get one from `game.new_initial_state()`.

    `apply_action` raises `IllegalMoveError` for an action that is not legal.

    Example:
        >>> import random
        >>> import pyspiel
        >>> import bricabrac.openspiel
        >>> state = pyspiel.load_game("bricabrac_klunker").new_initial_state()
        >>> while state.is_chance_node():
        ...     actions, odds = zip(*state.chance_outcomes())
        ...     state.apply_action(random.choices(actions, odds)[0])
        >>> state.view(0).phase
        'windows'
        >>> twin = state.resample_from_infostate(0, random.random)
        >>> twin.view(0) == state.view(0)
        True
    """

    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self._match = game.table.copy()

    def __reduce__(self) -> tuple[object, ...]:
        return _after, (self.get_game(), self.history())

    def view(self, player: int) -> View:
        """Return a player's `View`, from which any `Bot` can choose.

        Args:
            player: The seat's number.

        Raises:
            BricabracError: If there is no such seat.
        """
        return cast(View, self._match.view(player))

    def current_player(self) -> Any:
        """Return the first seat that is to move, or else OpenSpiel's `CHANCE` or `TERMINAL`."""
        if self._match.to_move:
            return self._match.to_move[0]
        return pyspiel.PlayerId.TERMINAL if self._match.is_over else pyspiel.PlayerId.CHANCE

    def is_terminal(self) -> bool:
        """Return whether the game has ended."""
        return self._match.is_over

    def _legal_actions(self, player: int) -> list[int]:
        return list(self._match.legal.values())

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """List the possible draws, each as its action and its probability."""
        return [(code - self._match.book.move_count, p) for code, p in self._match.draws().items()]

    def _apply_action(self, action: int) -> None:
        match = self._match
        if match.to_move and action in match.legal.values():
            match.step(match.to_move[0], action)
        elif action + match.book.move_count in match.draws():
            match.step(CHANCE, action + match.book.move_count)
        else:
            raise IllegalMoveError(f"action {action} is not legal now")

    def _action_to_string(self, player: int, action: int) -> str:
        book: Rulebook = self._match.book
        return book.texts[action + (book.move_count if player == pyspiel.PlayerId.CHANCE else 0)]

    def returns(self) -> list[float]:
        """Return each seat's share of the win. All shares are 0 until the game is over."""
        return self._match.shares

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "State":
        """Draw a state, with its whole history, that a player cannot tell from this one.

        Args:
            player: The number of a seat at the table.
            sampler: A function that returns a random number from 0 to 1.

        Raises:
            BricabracError: If the table has no such seat.
        """
        sight = self._match.sight(self._match.check_seat(player))
        twin = self.get_game().new_initial_state()
        _, steps = imagine(sight, 1, int(sampler() * 2**53))
        for seat, code in map(split_step, steps.tolist()):
            twin.apply_action(code - sight.book.move_count * (seat == CHANCE))
        resampled: State = twin
        return resampled

    def __str__(self) -> str:
        return "\n".join(self._match.log)


def _after(game: _Game, history: list[int]) -> State:
    state = game.new_initial_state()
    for action in history:
        state.apply_action(action)
    return state


class _Observer:
    def __init__(self, table: Match, recall: bool) -> None:
        self._observer, self._recall = Observer(table.book), recall
        record = self._observer.record
        self.tensor = None if recall else record.view(np.float32)
        self.dict = {} if recall else {name: record[name][0] for name in record.dtype.names or ()}

    def set_from(self, state: State, player: int) -> None:
        self._observer.observe(state._match.state, player)

    def string_from(self, state: State, player: int) -> str:
        view = state.view(player)
        return "\n".join([f"seat {player}", *view.log]) if self._recall else str(view)


for _book in (book for book in GAMES.values() if book.lab):
    _name = _book.name.title()  # pickle looks for the class here, by this name
    _class = globals()[_name] = type(_name, (_Game,), {"book": _book, "__module__": __name__})
    pyspiel.register_game(_game_type(_book), _class)
