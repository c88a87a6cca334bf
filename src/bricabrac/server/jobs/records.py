"""Replays and uploads. They are long work in Python, and so are made in another process."""

import base64
import gzip
import hashlib
from collections.abc import Awaitable, Sequence
from functools import partial

from pydantic_core import to_json

from bricabrac.coach.replay import Replay, frames_of
from bricabrac.engine.contract import Rulebook
from bricabrac.engine.game import Game, match_of
from bricabrac.engine.match import Match
from bricabrac.engine.recording import parse_record
from bricabrac.games.registry import GAMES, find_game
from bricabrac.server.config import MAX_NAME
from bricabrac.server.jobs.compiler import Compiler
from bricabrac.server.limits import Rate
from bricabrac.server.once import Answers
from bricabrac.server.players.access import Caller
from bricabrac.server.tables import opening
from bricabrac.server.tables.entries import ENTRY, Entry, Seat, Settings
from bricabrac.server.tables.ranking import winners_at
from bricabrac.server.tables.table import Table
from bricabrac.server.work import Lane, Work
from bricabrac.text.phrases import printable

KEPT_BYTES = 16 * 1024 * 1024


class Records:
    def __init__(self, work: Work, compiler: Compiler, searches: Rate) -> None:
        self._work, self._compiler, self._searches = work, compiler, searches
        self._replays, self._is_prepared = Answers(work, "A replay", KEPT_BYTES), False

    def prepare(self) -> None:
        """Start the process ahead of time. That takes seconds, which no click should wait for."""

        async def warm_up() -> None:
            await self._compiler.wait_until_playable()
            await self._work.run(Lane.PYTHON, _warm_up)

        if not self._is_prepared:
            self._is_prepared = True
            self._work.start("Preparing for replays", warm_up())

    async def replay(self, caller: Caller, table: Table, packed: bool) -> bytes:
        """A `Replay` as JSON. If `packed`, it is compressed with gzip."""
        match, share = table.finished_match(), caller.share("replay", table.id)
        winners = winners_at(table)

        async def make() -> bytes:
            job = partial(_packed_replay, match, winners)
            return base64.b64decode(await self._work.run(Lane.PYTHON, job, share))

        def begin() -> Awaitable[bytes]:
            self._searches.spend(caller.allowance(table.id))
            return make()

        game = b"%d %a %b %b" % (
            len(match.names),
            winners,
            match.edition.as_json,
            match.steps.tobytes(),
        )
        data = await self._replays.get(hashlib.sha256(game).digest(), begin)
        return data if packed else await self._work.run(Lane.READS, partial(gzip.decompress, data))

    async def read(self, caller: Caller, data: bytes) -> list[Entry]:
        """A record as the entries of a table that is over."""
        self._searches.spend(caller.allowance())
        job = partial(_entries_of, data, [*GAMES.values()])
        texts = await self._work.run(Lane.PYTHON, job, caller.share("upload"))
        return [*map(ENTRY.validate_json, texts)]


def _warm_up() -> None:
    for book in GAMES.values():
        edition = book.edition.built_in("standard")
        _packed_replay(match_of(Game(Match(book, edition, edition.min_players), seed=0)), [])


def _packed_replay(match: Match, winners: list[int]) -> str:
    replay = Replay(frames=frames_of(match, winners))
    return base64.b64encode(gzip.compress(to_json(replay), 3)).decode()


def _entries_of(data: bytes, _games: Sequence[Rulebook]) -> list[str]:
    """`_games` is passed only because unpickling the games registers them in this process."""
    match = parse_record(data, find_game)
    seats = [Seat(name=printable(name[:MAX_NAME])) for name in match.names]
    entries = opening.open_at(match, seats, Settings(), closed=True)
    return [entry.model_dump_json() for entry in entries]
