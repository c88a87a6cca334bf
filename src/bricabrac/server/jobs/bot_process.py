"""The jobs of a process that runs a user's bot. It is sent only seats' views."""

import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial

from bricabrac.api import encode, new_game
from bricabrac.bots.levels import stand_in_level
from bricabrac.bots.own import BotFile, class_of, games_of, make_own
from bricabrac.bots.players import Bot, IllegalChoice, built_in_bot, whole_turn
from bricabrac.engine.view import Sight, sight_of
from bricabrac.errors import BricabracError
from bricabrac.games.registry import GAMES
from bricabrac.server.clock import Clock
from bricabrac.server.tables.entries import FailureKind
from bricabrac.server.workers import Process, ProcessLost

LOAD_SECONDS = 60  # for loading a bot's file, and making an object of its class
LONGEST_CAUSE = 1000
_seated: dict[tuple[str, int | None], Bot] = {}  # by table and seat. It holds one table at a time


class Failure(Exception):
    """A bot has failed. The message is written to follow the bot's name.

    `lost` means that the bot's process is gone, with the bot objects in it.
    """

    def __init__(self, kind: FailureKind, message: str, lost: bool = False) -> None:
        super().__init__(message)
        self.kind, self.lost = kind, lost


async def ask(process: Process, job: Callable[[], object], clock: Clock, seconds: float) -> object:
    """Run a job in a bot's process, or raise `Failure`. The bot may have forged the result."""
    try:
        async with clock.timeout(seconds):
            outcome = await process.run(partial(_outcome_of, job))
    except TimeoutError:
        await process.end()
        raise Failure("late", f"gave no answer in {seconds:g} seconds", lost=True) from None
    except (ProcessLost, BricabracError) as error:
        raise Failure("crashed", str(error), lost=True) from None
    match outcome:
        case [None, answer]:
            return answer
        case ["illegal", cause]:
            raise Failure("illegal", str(cause))
        case [_, cause]:
            raise Failure("crashed", str(cause))
    raise Failure("crashed", "garbled the answer of its process", lost=True)


def _outcome_of(job: Callable[[], object]) -> tuple[FailureKind | None, object]:
    try:
        return None, job()
    except BricabracError as error:
        if error.__cause__:
            traceback.print_exception(error.__cause__)
        kind: FailureKind = "illegal" if isinstance(error, IllegalChoice) else "crashed"
        return kind, str(error)[:LONGEST_CAUSE]


def games_played_by(file: BotFile) -> list[str] | None:
    return games_of(make_own(file, 0))


@cache
def warm_up(file: BotFile) -> None:
    """Load the bot's file and the compiled code, so that loading is not on the bot's clock."""
    for book in GAMES.values():
        view = new_game(book.name, book.edition.built_in("standard").min_players).view(0)
        view.to_dict()
        if book.lab:
            encode(view)
        if view.legal_moves:
            whole_turn(sight_of(view), built_in_bot(stand_in_level(book), 0))
    with suppress(BricabracError):  # `sit` reports a file that fails to load
        class_of(file)


def sit(file: BotFile, table: str, seat: int, seed: int) -> None:
    warm_up(file)
    if any(other != table for other, _ in _seated):
        _seated.clear()
    if (table, seat) not in _seated:
        _seated[table, seat] = make_own(file, seed)


def play(table: str, sight: Sight) -> list[str]:
    return whole_turn(sight, _seated[table, sight.seat])
