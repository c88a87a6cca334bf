"""The built-in bots, by name."""

from typing import Protocol

from bricabrac.bots import policy
from bricabrac.bots.analysis import MAX_BUDGET, Search, seat_to_move
from bricabrac.bots.weights import weights_of
from bricabrac.engine.game import seeded
from bricabrac.engine.match import Match
from bricabrac.engine.scratch import new_scratch
from bricabrac.engine.view import Sight, View, sight_of
from bricabrac.errors import BricabracError, quote, suggest
from bricabrac.text.phrases import tidy

LEVELS = {
    "random": policy.RANDOM,
    "easy": policy.EASY,
    "normal": policy.NORMAL,
    "hard": policy.HARD,
}


class Bot(Protocol):
    def choose(self, view: View) -> str:
        """One of the view's legal moves."""


class QuickBot:
    def __init__(self, level: int, seed: int | None) -> None:
        self._level = level
        self._scratch = new_scratch(seeded(seed).getrandbits(64))

    def choose(self, view: View) -> str:
        sight = sight_of(view)
        seat, weights = seat_to_move(sight), weights_of(sight.book)
        return sight.book.texts[
            policy.quick_move(sight.known, seat, self._level, self._scratch, weights)
        ]


class HardBot:
    """Searches once for a whole turn, and then plays it move by move."""

    def __init__(self, budget: int, seed: int | None) -> None:
        self._budget, self._dice = budget, seeded(seed)
        self._plan: dict[tuple[int | None, bytes], str] = {}

    def choose(self, view: View) -> str:
        sight = sight_of(view)
        if len(sight.legal) == 1:
            return sight.legal[0]
        if _position(sight) not in self._plan:
            self._plan = self._think(sight)
        return self._plan.pop(_position(sight))

    def _think(self, sight: Sight) -> dict[tuple[int | None, bytes], str]:
        search = Search(sight, self._budget, self._dice.getrandbits(64))
        *first, last = search.turns[search.weigh()]
        match, plan = Match.of_sight(sight), {}
        for move in first:
            plan[_position(match.sight(search.seat))] = move
            match.play(search.seat, move)
        return plan | {_position(match.sight(search.seat)): last}


def _position(sight: Sight) -> tuple[int | None, bytes]:
    return sight.seat, sight.known.tobytes()


def parse_level(spec: str) -> int:
    """One of the codes in `LEVELS`, or a number of simulations."""
    name, colon, count = (part.strip() for part in tidy(str(spec)).partition(":"))
    if name == "hard" and colon:
        if count.isascii() and count.isdigit() and 1 <= int(count[:12]) <= MAX_BUDGET:
            return int(count)
        raise BricabracError(f"in {quote(spec)}, N of hard:N must be from 1 to {MAX_BUDGET}")
    if name not in LEVELS or colon:
        raise BricabracError(f"there is no bot {quote(spec)}. {suggest(spec, LEVELS)}")
    return LEVELS[name]


def make_bot(spec: str, seed: int | None = None) -> Bot:
    """`random`, `easy`, `normal`, `hard`, or `hard:N` for N simulations a decision."""
    level = parse_level(spec)
    return QuickBot(level, seed) if level < policy.HARD else HardBot(level, seed)


def whole_turn(sight: Sight, bot: Bot) -> list[str]:
    """The moves that a bot makes until its turn ends, worked out from the seat's sight alone."""
    seat, match, moves = seat_to_move(sight), Match.of_sight(sight), []
    while True:
        moves.append(bot.choose(match.view(seat)))
        if match.ends_turn(match.legal[moves[-1]]):
            return moves
        match.play(seat, moves[-1])
