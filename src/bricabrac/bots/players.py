"""Bots as objects that choose from a view: the built-in bots, and making and asking any bot."""

from abc import ABC, abstractmethod
from typing import Protocol, cast

from bricabrac.bots import policy
from bricabrac.bots.analysis import Search, seat_to_move
from bricabrac.bots.expert.files import networks_for
from bricabrac.bots.levels import Level, Method, parse_level
from bricabrac.bots.own import BotFile, check_game, class_of, describe, make_own, read_bot
from bricabrac.bots.rivals import rivals_of
from bricabrac.bots.weights import own_weights_of
from bricabrac.engine.contract import Rulebook
from bricabrac.engine.game import seeded
from bricabrac.engine.match import Match
from bricabrac.engine.scratch import new_scratch
from bricabrac.engine.view import Sight, View, sight_of
from bricabrac.errors import BricabracError, IllegalMoveError, quote
from bricabrac.jit import Box
from bricabrac.text.phrases import tidy


class Bot(Protocol):
    """Any object with a method `choose(view)`. A bot does not need to inherit from this class.

    Saved in a file, a bot's class works as "file.py:Class" wherever a built-in level does. The
    class may have an attribute `games`, which lists the names of the games that it plays. Without
    that attribute, it is offered in every game.

    Example:
        >>> import bricabrac
        >>> class First:
        ...     games = ["klunker"]
        ...
        ...     def choose(self, view):
        ...         return view.legal_moves[0]
        >>> game = bricabrac.new_game("klunker", 4, seed=7)
        >>> First().choose(game.view(0))
        'show tiara'
    """

    def choose(self, view: View) -> str:
        """Choose one move. In a turn of several moves, this is called once for each.

        Args:
            view: The view of a seat that is to move.

        Returns:
            One of `view.legal_moves`.

        Raises:
            BricabracError: From a built-in bot, if the view's seat is not to move.
        """


class Mixing(ABC):
    """A bot whose `mix` gives the probabilities with which it chose its last sealed move."""

    @property
    @abstractmethod
    def mix(self) -> dict[str, float]: ...


class QuickBot(Mixing):
    def __init__(self, level: Level, seed: int | None) -> None:
        self._level = level
        self._scratch = new_scratch(seeded(seed).getrandbits(64))
        self._legal: tuple[str, ...] = ()

    @property
    def mix(self) -> dict[str, float]:
        if self._level.method == Method.RANDOM or len(self._legal) == 1:
            return dict.fromkeys(self._legal, 1 / len(self._legal))
        return dict(zip(self._legal, self._scratch["weights"][0].tolist(), strict=False))

    def choose(self, view: View) -> str:
        sight = sight_of(view)
        self._legal = sight.legal
        book, seat, level = sight.book, seat_to_move(sight), self._level
        if level.method == Method.RANDOM:
            return book.texts[policy.choose_at_random(sight.known, seat, self._scratch)]
        level.check(book)
        weights = own_weights_of(book, level)
        return book.texts[policy.choose(sight.known, seat, self._scratch, weights, level.blur)]


class SearchBot(Mixing):
    """Searches once for a whole turn, and then plays it move by move."""

    def __init__(self, level: Level, seed: int | None) -> None:
        self._level, self._dice = level, seeded(seed)
        self._plan: dict[tuple[int | None, bytes], str] = {}
        self._mix: dict[str, float] = {}

    @property
    def mix(self) -> dict[str, float]:
        return self._mix

    def choose(self, view: View) -> str:
        sight = sight_of(view)
        if len(sight.legal) == 1:
            self._mix = {sight.legal[0]: 1}
            return sight.legal[0]
        if _position(sight) not in self._plan:
            self._plan = self._think(sight)
        return self._plan.pop(_position(sight))

    def _networks(self, sight: Sight) -> Box | None:
        return networks_for(sight.book, sight.edition) if self._level.learned else None

    def _think(self, sight: Sight) -> dict[tuple[int | None, bytes], str]:
        level, seed = self._level, self._dice.getrandbits(64)
        level.check(sight.book)
        networks, weights = self._networks(sight), own_weights_of(sight.book, level)
        search = Search(sight, level.simulations, seed, networks=networks, own_weights=weights)
        *first, last = search.turns[search.weigh()]
        match, plan, self._mix = Match.of_sight(sight), {}, search.mixes[search.seat]
        for move in first:
            plan[_position(match.sight(search.seat))] = move
            match.play(search.seat, move)
        return plan | {_position(match.sight(search.seat)): last}


def _position(sight: Sight) -> tuple[int | None, bytes]:
    return sight.seat, sight.known.tobytes()


class BotFailure(BricabracError):
    """A bot raised an error or chose an illegal move.

    The message is worded to follow the bot's name, as in "played the illegal move 'pass'".
    """


class IllegalChoice(BotFailure):
    pass


def make_bot(spec: str, seed: int | None = None) -> Bot:
    """Make a built-in bot, or a bot from a class in a file.

    The built-in levels are "random", "easy", "normal", "hard" and "expert". "hard:N" and "expert:N"
    set the search's effort for each turn, from 1 to 10,000,000.

    Name your own `Bot` as "file.py:Class". Arguments for the class go in round brackets, as Python
    literals: "file.py:Class(depth=3)". The file is run as Python code, so name only files that you
    trust. It may import modules that lie beside it, but two bots in one process cannot have
    different modules of the same name.

    Args:
        spec: A level, or "file.py:Class".
        seed: The same seed gives the same choices. Your own class gets the seed if its `__init__`
            has an argument `seed`. With None, that argument keeps its default, if it has one.

    Raises:
        BricabracError: If the level is unknown, N is out of range, or a level's seed is not a whole
            number. Also if the file cannot be read or run, or its class cannot be made.

    Example:
        >>> import bricabrac
        >>> view = bricabrac.new_game("klunker", 4).view(0)
        >>> bot = bricabrac.make_bot("hard:100", seed=1)
        >>> bot.choose(view) in view.legal_moves
        True
    """
    if file := read_bot(spec):
        return cast(Bot, make_own(file, seed))
    return built_in_bot(parse_level(spec), seed)


def built_in_bot(level: Level, seed: int | None) -> Bot:
    return (SearchBot if level.method == Method.SEARCH else QuickBot)(level, seed)


def find_bot(spec: str, book: Rulebook) -> Level | BotFile:
    """The level or bot file that a spec names. Raises `BricabracError` unless it plays the game."""
    if file := read_bot(spec):
        check_game(class_of(file), file, book)
        return file
    if rival := rivals_of(book).get(tidy(spec)):
        return rival.plays_as
    (level := parse_level(spec)).check(book)
    return level


def make_bot_for(book: Rulebook, spec: str, seed: int | None = None) -> Bot:
    """Like `make_bot`, but for one game. So the spec may also be the id of a rival."""
    found = find_bot(spec, book)
    return built_in_bot(found, seed) if isinstance(found, Level) else make_bot(spec, seed)


def check_object(bot: object, book: Rulebook) -> Bot:
    if isinstance(bot, type) or not hasattr(bot, "choose"):
        raise BricabracError(
            f"a bot is a level, file.py:Class, or an object with choose(view), not {quote(bot)}"
        )
    check_game(bot, type(bot).__name__, book)
    return cast(Bot, bot)


def ask(bot: Bot, match: Match, seat: int) -> int:
    """Ask a bot for the seat's move, and return its code. Raises `BotFailure` if the bot fails."""
    try:
        move = bot.choose(match.view(seat))
    except (Exception, SystemExit) as error:
        code = getattr(getattr(bot, "choose", None), "__code__", None)
        raise BotFailure(f"raised {describe(error, code.co_filename if code else '')}") from error
    try:
        return match.check_move(seat, move)
    except IllegalMoveError as error:
        raise IllegalChoice(f"played the illegal move {quote(move)}: {error}") from None


def whole_turn(sight: Sight, bot: Bot) -> list[str]:
    """The moves that a bot makes until its turn ends, worked out from the seat's sight alone."""
    seat, match, moves = seat_to_move(sight), Match.of_sight(sight), []
    while True:
        moves.append(sight.book.texts[code := ask(bot, match, seat)])
        if match.ends_turn(code):
            return moves
        match.step(seat, code)
