"""A player's download: all that the server keeps about them."""

import io
import json
import time
import zipfile
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import sqlalchemy as sa

from bricabrac.engine.contract import Rulebook
from bricabrac.server.keys import Digest
from bricabrac.server.refusal import Refusal
from bricabrac.server.storage import schema
from bricabrac.server.storage.schema import reviews, seats, tables
from bricabrac.server.storage.store import read_entries
from bricabrac.server.storage.writes import Row
from bricabrac.server.tables import loading
from bricabrac.server.tables.erasure import chat_of

Files = dict[str, str]


class Stay(NamedTuple):
    """A table at which the player has had a seat, or that they have uploaded."""

    id: str
    name: str  # for its files
    rows: list[Row]
    digests: Collection[Digest]
    is_theirs: bool  # false if the player has given the seat up
    reviews: dict[int, str]  # the reviews of the player's seats, by seat


def read_stays(db: sa.Connection, digests: Mapping[str, Collection[Digest]]) -> list[Stay]:
    stays = []
    for table in db.execute(sa.select(tables).where(tables.c.id.in_(digests))).all():
        own = digests[table.id]
        seated = sa.select(seats.c.digest, seats.c.seat).filter_by(table_id=table.id)
        places = [seat for digest, seat in db.execute(seated) if digest in own]
        reviewed = sa.select(reviews.c.seat, reviews.c.data).filter_by(table_id=table.id)
        found = dict(db.execute(reviewed.where(reviews.c.seat.in_(places))).all())
        day = time.strftime("%Y-%m-%d", time.localtime(table.ended or table.changed))
        name, is_theirs = f"{day}-{table.game}-{table.id[:6]}", places or table.unrated == "record"
        rows = read_entries(db, table.id, 0)
        stays.append(Stay(table.id, name, rows, own, bool(is_theirs), found))
    return stays


def files_of(stays: Sequence[Stay], _books: Sequence[Rulebook]) -> Files:
    """The files for these tables. This runs in another process.

    `_books` is passed only because unpickling the games registers them in that process.
    """
    files = {}
    for stay in stays:
        with suppress(Refusal, *loading.DAMAGE):  # a running game's record would tell its secrets
            if stay.is_theirs:
                table = loading.build(stay.id, [*loading.entries_in(stay.rows)])
                files[f"games/{stay.name}.json"] = table.record()
        if said := [f"{line.text}\n" for _, line in chat_of(stay.rows, stay.digests)]:
            files[f"chat/{stay.name}.txt"] = "".join(said)
        for seat, review in stay.reviews.items():
            files[f"reviews/{stay.name}-seat-{seat}.json"] = review
    return files


def stored_rows(db: sa.Connection, player: str) -> dict[str, list[dict[str, object]]]:
    """Every row that has the player's id, by database table. The digests of keys are left out."""
    return {
        table.name: [
            {name: value for name, value in row.items() if name not in ("key", "token", "digest")}
            for row in db.execute(table.select().filter_by(player_id=player)).mappings()
        ]
        for table in schema.metadata.sorted_tables
        if "player_id" in table.c
    }


def pack(facts: Mapping[str, object], files: Files) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("player.json", json.dumps(facts, indent=2, ensure_ascii=False))
        for name, text in files.items():
            archive.writestr(name, text)
    return packed.getvalue()
