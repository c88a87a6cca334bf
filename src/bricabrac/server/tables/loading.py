"""Building a table from many entries."""

import asyncio
import logging
import time
from collections.abc import Iterator, Sequence

from bricabrac.games.registry import GAMES
from bricabrac.server.refusal import Refusal
from bricabrac.server.storage.writes import Row, Summary
from bricabrac.server.tables.entries import ENTRY, Entry, Open
from bricabrac.server.tables.summary import summary_of
from bricabrac.server.tables.table import Table

DAMAGE = (ValueError, LookupError, TypeError)  # what a damaged entry raises
SLICE_SECONDS = 0.001
log = logging.getLogger("bricabrac")


def entries_in(rows: Sequence[Row], start: int = 0) -> Iterator[Entry]:
    for expected, (position, text) in enumerate(rows, start):
        if position != expected:
            raise ValueError(f"entry {expected} is missing")
        yield ENTRY.validate_json(text)


def blank_for(id: str, rows: Sequence[Row]) -> Table:
    first = ENTRY.validate_json(rows[0][1])
    if isinstance(first, Open) and first.game not in GAMES:
        raise Refusal(500, "no_game", game=first.game)
    return Table.blank(id, first)


def report_damage(id: str, error: Exception) -> None:
    cause = str(error).partition("\n")[0]  # the other lines may quote what a player wrote
    log.error("Table %s is damaged: %s: %s", id[:6], type(error).__name__, cause)


def build(id: str, entries: Sequence[Entry]) -> Table:
    """Build a table without pausing. Never call this on the event loop."""
    table = Table.blank(id, entries[0])
    for _ in table.adding(entries):
        pass
    return table


def summarise(id: str, rows: Sequence[Row]) -> Summary | None:
    """The summary of a table, worked out from its stored entries. None if it is damaged."""
    try:
        return summary_of(build(id, list(entries_in(rows))))
    except DAMAGE as error:
        report_damage(id, error)
        return None


class Slices:
    """Runs long work on the event loop, in short slices and only one slice at a time.

    The loop really sleeps between two slices. If it only polled, it would keep the GIL from the
    thread that stores moves. A thread for this work would keep the GIL from the loop.
    """

    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def run(self, pieces: Iterator[None]) -> None:
        more = _run_slice(pieces)
        while more:
            async with self._turn:
                await asyncio.sleep(SLICE_SECONDS)
                more = _run_slice(pieces)


def _run_slice(pieces: Iterator[None]) -> bool:
    end = time.perf_counter() + SLICE_SECONDS
    return any(time.perf_counter() > end for _ in pieces)
