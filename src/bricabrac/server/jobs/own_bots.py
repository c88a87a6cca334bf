"""A bot from `serve --bot`. Each table has a process of its own, so none waits for another."""

from contextlib import suppress
from functools import partial

from bricabrac.bots.analysis import seat_to_move
from bricabrac.bots.own import BotFile
from bricabrac.engine.match import Match
from bricabrac.engine.view import Sight
from bricabrac.errors import IllegalMoveError, quote
from bricabrac.server.clock import Clock
from bricabrac.server.config import Config
from bricabrac.server.fair_shares import Places, Share
from bricabrac.server.jobs import bot_process
from bricabrac.server.jobs.bot_process import LOAD_SECONDS, Failure, ask
from bricabrac.server.work import Work
from bricabrac.server.workers import Process, ProcessLost

MOST_SPARES = 2  # with two spares, playing one table after another starts no new process


class OwnBot:
    def __init__(self, file: BotFile, work: Work, clock: Clock, config: Config) -> None:
        self._file, self._work, self._clock = file, work, clock
        self._seconds, self._most = config.think_seconds, config.bot_processes
        self._places = Places(self._most)
        self._resting: dict[str, Process] = {}  # by table, the longest idle first
        self._busy = 0
        self._spares: list[Process] = []  # started ahead of time, since that takes seconds

    def prepare(self) -> None:
        async def warm_up(process: Process) -> None:
            with suppress(ProcessLost):  # the first move that needs the process reports the failure
                await process.run(partial(bot_process.warm_up, self._file))

        if not self._spares and len(self._resting) + self._busy < self._most:
            self._spares.append(process := self._work.new_process())
            self._work.start("Starting a bot", warm_up(process))

    async def turn(self, table: str, sight: Sight, seed: int, share: Share) -> list[str]:
        """Ask the bot for a turn. Raises `Failure` unless it gives one whole legal turn."""
        sit = partial(bot_process.sit, self._file, table, seat_to_move(sight), seed)
        await self._places.take(share)
        process, is_lost = self._take(table), False
        self._busy += 1
        self.prepare()
        try:
            await ask(process, sit, self._clock, LOAD_SECONDS)
            play = partial(bot_process.play, table, sight)
            return _checked(sight, await ask(process, play, self._clock, self._seconds))
        except Failure as failure:
            if is_lost := failure.lost:
                await process.end()
            raise
        finally:
            if not is_lost:
                self._resting[table] = process
            self._busy -= 1
            self._places.give_back()

    def leave(self, table: str) -> None:
        if process := self._resting.pop(table, None):
            if len(self._spares) < MOST_SPARES:
                self._spares.append(process)
            else:
                self._work.start("Ending a bot", process.end())

    def _take(self, table: str) -> Process:
        """A process for a table: its own, else a spare, else a new one, else the longest idle."""
        if table in self._resting:
            return self._resting.pop(table)
        if self._spares:
            return self._spares.pop()
        if len(self._resting) + self._busy < self._most:
            return self._work.new_process()
        return self._resting.pop(next(iter(self._resting)))


def _checked(sight: Sight, answer: object) -> list[str]:
    """Check the moves again. The bot's process has checked them, but a bot can tamper with that."""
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
