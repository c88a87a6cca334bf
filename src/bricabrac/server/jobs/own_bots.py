"""A bot from `serve --bot`. Each table has a process of its own, so none waits for another."""

import asyncio
from contextlib import suppress

from bricabrac.bots.analysis import seat_to_move
from bricabrac.bots.own import BotFile
from bricabrac.engine.match import Match
from bricabrac.engine.view import Sight
from bricabrac.errors import IllegalMoveError, quote
from bricabrac.server.config import Config
from bricabrac.server.jobs.bot_process import LOAD_SECONDS, BotProcess, Failure


class OwnBot:
    def __init__(self, file: BotFile, config: Config) -> None:
        self._file, self._seconds, self._most = file, config.think_seconds, config.bot_processes
        self._resting: dict[str, BotProcess] = {}  # by table, the longest first
        self._busy: set[BotProcess] = set()
        self._spare: BotProcess | None = None  # since a start takes seconds
        self._places, self._choosing = asyncio.Semaphore(self._most), asyncio.Lock()

    async def prepare(self) -> None:
        async with self._choosing:
            if not self._spare and len(self._resting) + len(self._busy) < self._most:
                with suppress(OSError):  # the move that needs it will tell
                    self._spare = await BotProcess.start(self._file)

    async def turn(self, table: str, sight: Sight, seed: int) -> list[str]:
        """One whole legal turn, or else `Failure`."""
        async with self._places:
            process = await self._take(table)
            try:
                await self.prepare()
                await process.ask(LOAD_SECONDS, "sit", table, seat_to_move(sight), seed)
                return _checked(sight, await process.ask(self._seconds, "play", sight))
            except Failure as failure:
                if failure.lost:
                    await process.end()
                raise
            finally:
                self._busy.remove(process)
                self._resting[table] = process

    def leave(self, table: str) -> None:
        if process := self._resting.pop(table, None):
            if self._spare or not process.is_alive:
                process.kill()
            else:
                self._spare = process

    async def stop(self) -> None:
        processes = [*self._resting.values(), *self._busy, *filter(None, [self._spare])]
        await asyncio.gather(*(process.end() for process in processes))

    async def _take(self, table: str) -> BotProcess:
        """The table's own, the spare, a new one, or at the limit the longest at rest."""
        async with self._choosing:
            self._resting = {id: each for id, each in self._resting.items() if each.is_alive}
            process = self._resting.pop(table, None)
            if process is None and self._spare:
                process, self._spare = self._spare if self._spare.is_alive else None, None
            if process is None and len(self._resting) + len(self._busy) >= self._most:
                process = self._resting.pop(next(iter(self._resting)))
            try:
                self._busy.add(process := process or await BotProcess.start(self._file))
            except OSError as error:
                raise Failure("crashed", f"cannot be started: {error.strerror}") from None
            return process


def _checked(sight: Sight, answer: object) -> list[str]:
    """The process has checked them, but the bot may have changed it."""
    match, seat, ended = Match.of_sight(sight), seat_to_move(sight), False
    moves: list[str] = []
    with suppress(IllegalMoveError):
        for move in answer if isinstance(answer, list) else ():
            moves.append(sight.book.texts[code := match.check_move(seat, move)])
            if ended := match.ends_turn(code):
                break
            match.step(seat, code)
    if not ended or moves != answer:
        raise Failure("illegal", f"answered {quote(answer)}, which is not one legal turn")
    return moves
