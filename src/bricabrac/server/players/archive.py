"""All that the server keeps of a player, to take away."""

import io
import json
import time
import zipfile
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

import sqlalchemy as sa

from bricabrac.engine.contract import Rulebook
from bricabrac.server.keys import Digest
from bricabrac.server.players import clubs
from bricabrac.server.players.overview import is_within
from bricabrac.server.refusal import Refusal
from bricabrac.server.storage.schema import seats, tables
from bricabrac.server.storage.store import read_entries
from bricabrac.server.storage.writes import Row
from bricabrac.server.tables import loading
from bricabrac.server.tables.entries import Chat
from bricabrac.server.tables.erasure import traces_in

Files = dict[str, str]


def finished_games(db: sa.Connection, player: str) -> list[str]:
    """A running game's record would tell its secrets."""
    within = [each["club"] for each in clubs.clubs_of(db, player)]
    query = sa.select(tables.c.id).join(seats).where(seats.c.player_id == player, is_within(within))
    return [*dict.fromkeys(db.scalars(query.where(tables.c.ended + 0 > 0)))]


def read_games(db: sa.Connection, ids: Sequence[str]) -> dict[str, list[Row]]:
    return {id: read_entries(db, id, 0) for id in ids}


def files_of(
    games: Mapping[str, list[Row]], digests: Collection[Digest], _books: Sequence[Rulebook]
) -> Files:
    """For another process, where unpickling the books has registered them."""
    files = {}
    for id, rows in games.items():
        with suppress(Refusal, *loading.DAMAGE):
            table = loading.build(id, [*loading.entries_in(rows)])
            day = time.strftime("%Y-%m-%d", time.localtime(table.since))
            name = f"{day}-{table.book.name}-{id[:6]}"
            files[f"games/{name}.json"] = table.record()
            if said := [
                line.text for _, line in traces_in(rows, digests) if isinstance(line, Chat)
            ]:
                files[f"chat/{name}.txt"] = "\n".join([*said, ""])
    return files


def pack(facts: Mapping[str, object], files: Files) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("player.json", json.dumps(facts, indent=2, ensure_ascii=False))
        for name, text in files.items():
            archive.writestr(name, text)
    return packed.getvalue()
