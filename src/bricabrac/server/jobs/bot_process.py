"""A process that runs a user's bot. It is sent only seats' views, and answers in lines of JSON."""

import asyncio
import json
import os
import pickle
import signal
import threading
import traceback
from collections.abc import Iterator
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, BinaryIO, Self

from bricabrac.api import encode, new_game
from bricabrac.bots.levels import stand_in_level
from bricabrac.bots.own import BotFile, class_of, games_of, make_own
from bricabrac.bots.players import Bot, IllegalChoice, built_in_bot, whole_turn
from bricabrac.engine.view import Sight, sight_of
from bricabrac.errors import BricabracError
from bricabrac.games.registry import GAMES
from bricabrac.server.jobs.processes import command_for, options, take_streams
from bricabrac.server.pool import give_way
from bricabrac.server.tables.entries import Fault

LOAD_SECONDS = 60  # for the file, and for making an object of its class
LONGEST_CAUSE = 1000


class Failure(Exception):
    """The message follows the bot's name. A process that is `lost` cannot be asked again."""

    def __init__(self, fault: Fault, message: str, lost: bool = False) -> None:
        super().__init__(message)
        self.fault, self.lost = fault, lost


class BotProcess:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process

    @classmethod
    async def start(cls, file: BotFile, warm: bool = True) -> Self:
        """It loads the file meanwhile."""
        started = cls(await asyncio.create_subprocess_exec(*command_for(__name__), **options()))
        started._send(file, warm)
        return started

    async def ask(self, seconds: float, *request: object) -> object:
        """The request names a method of `_Player`, and gives its arguments."""
        assert self._process.stdout
        try:
            async with asyncio.timeout(seconds):
                self._send(*request)
                if not (line := await self._process.stdout.readline()):
                    status = await self._process.wait()
                    raise Failure("crashed", f"ended its process with status {status}", lost=True)
            fault, answer = json.loads(line)
        except TimeoutError:
            raise Failure("late", f"gave no answer in {seconds:g} seconds", lost=True) from None
        except (ValueError, TypeError, RecursionError):
            raise Failure("crashed", "spoilt its process's answer", lost=True) from None
        if fault:
            raise Failure("illegal" if fault == "illegal" else "crashed", str(answer))
        return answer

    @property
    def is_alive(self) -> bool:
        return self._process.returncode is None

    def kill(self) -> None:
        """With all that the bot has started."""
        with suppress(OSError):
            if hasattr(os, "killpg"):
                os.killpg(self._process.pid, signal.SIGKILL)
            else:
                self._process.kill()

    async def end(self) -> None:
        self.kill()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._process.wait(), 1)

    def _send(self, *request: object) -> None:
        assert self._process.stdin
        with suppress(OSError, RuntimeError):  # it has ended, which reading will tell
            self._process.stdin.write(pickle.dumps(pickle.dumps(request)))


class _Player:
    """The bot's objects at one table."""

    def __init__(self, file: BotFile) -> None:
        self._file, self._table, self._bots = file, "", dict[int | None, Bot]()

    def check(self) -> list[str] | None:
        return games_of(make_own(self._file, 0))

    def sit(self, table: str, seat: int, seed: int) -> None:
        if table != self._table:
            self._table, self._bots = table, {}
        if seat not in self._bots:
            self._bots[seat] = make_own(self._file, seed)

    def play(self, sight: Sight) -> list[str]:
        return whole_turn(sight, self._bots[sight.seat])


def _requests_from(stream: BinaryIO) -> Iterator[Any]:
    """Another thread reads them, so that even a bot that hangs ends when the server does."""
    waiting: SimpleQueue[bytes] = SimpleQueue()

    def read() -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                waiting.put(pickle.load(stream))
        if hasattr(os, "killpg"):
            os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(0)

    threading.Thread(target=read, daemon=True).start()
    return map(pickle.loads, iter(waiting.get, None))


def _warm_up() -> None:
    """So that loading compiled code is not on the bot's clock."""
    for book in GAMES.values():
        view = new_game(book.name, book.edition.built_in("standard").min_players).view(0)
        view.to_dict()
        if book.lab:
            encode(view)
        if view.legal_moves:
            whole_turn(sight_of(view), built_in_bot(stand_in_level(book), 0))


def _work() -> None:
    give_way()
    stream, answers = take_streams()
    file, warm = next(requests := _requests_from(stream))
    player = _Player(file)
    if warm:
        _warm_up()
        with suppress(BricabracError):  # the first request will tell
            class_of(file)
    for method, *arguments in requests:
        try:
            answer = [None, getattr(player, method)(*arguments)]
        except BricabracError as error:
            if error.__cause__:
                traceback.print_exception(error.__cause__)
            fault = "illegal" if isinstance(error, IllegalChoice) else "crashed"
            answer = [fault, str(error)[:LONGEST_CAUSE]]
        answers.write(json.dumps(answer).encode() + b"\n")
        answers.flush()


if __name__ == "__main__":
    _work()
