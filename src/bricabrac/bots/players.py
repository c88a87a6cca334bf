"""Bots as objects that choose from a view: the built-in ones, and how any is made and asked."""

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
    def choose(self, view: View) -> str:
        """One of the view's legal moves."""


class Mixing(ABC):
    """A bot that tells the mix from which it drew its last sealed move."""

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
    """What a bot did in place of a move, worded to follow its name."""


class IllegalChoice(BotFailure):
    pass


def make_bot(spec: str, seed: int | None = None) -> Bot:
    """`random`, `easy`, `normal`, `hard`, `expert`, or a user's `file.py:Class`.

    `hard:N` and `expert:N` set the effort, and `file.py:Class(depth=3)` gives arguments.
    """
    if file := read_bot(spec):
        return cast(Bot, make_own(file, seed))
    return built_in_bot(parse_level(spec), seed)


def built_in_bot(level: Level, seed: int | None) -> Bot:
    return (SearchBot if level.method == Method.SEARCH else QuickBot)(level, seed)


def find_bot(spec: str, book: Rulebook) -> Level | BotFile:
    """What a spec names, if that plays this game."""
    if file := read_bot(spec):
        check_game(class_of(file), file, book)
        return file
    if rival := rivals_of(book).get(tidy(spec)):
        return rival.plays_as
    (level := parse_level(spec)).check(book)
    return level


def check_object(bot: object, book: Rulebook) -> Bot:
    if isinstance(bot, type) or not hasattr(bot, "choose"):
        raise BricabracError(
            f"a bot is a level, file.py:Class, or an object with choose(view), not {quote(bot)}"
        )
    check_game(bot, type(bot).__name__, book)
    return cast(Bot, bot)


def ask(bot: Bot, match: Match, seat: int) -> int:
    """The code of a legal move, or else `BotFailure`."""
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
