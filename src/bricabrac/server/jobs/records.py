"""What the worker process does with finished games."""

import gzip
from collections.abc import Sequence

from pydantic_core import to_json

from bricabrac.coach.replay import Replay, frames_of
from bricabrac.engine.contract import Rulebook
from bricabrac.engine.match import Match
from bricabrac.engine.recording import parse_record
from bricabrac.games.registry import find_game
from bricabrac.server.config import MAX_NAME
from bricabrac.server.keys import new_id
from bricabrac.server.storage.writes import Write
from bricabrac.server.tables import loading, opening
from bricabrac.server.tables.entries import Seat, Settings
from bricabrac.server.tables.summary import write_of
from bricabrac.server.tables.table import Table
from bricabrac.text.phrases import printable


def packed_replay(match: Match) -> bytes:
    return gzip.compress(to_json(Replay(frames=frames_of(match))), 3)


def read_upload(data: bytes, _games: Sequence[Rulebook]) -> tuple[Write, Table]:
    """A record as a table that is over. Unpickling the games has registered them here."""
    match = parse_record(data, find_game)
    seats = [Seat(name=printable(name[:MAX_NAME])) for name in match.names]
    entries = opening.open_at(match, seats, Settings(), closed=True)
    table = loading.build(new_id(), entries)
    return write_of(entries, None, table), table
