"""The list of players, for the host's commands."""

from typing import NamedTuple

import sqlalchemy as sa

from bricabrac.server.players.clubs import clubs_of
from bricabrac.server.storage.schema import devices, players, seats


class ListedPlayer(NamedTuple):
    id: str
    name: str
    invited: bool
    seen: float | None
    games: int
    clubs: str


def list_players(db: sa.Connection, *only: str) -> list[ListedPlayer]:
    seen = sa.select(sa.func.max(devices.c.seen)).where(devices.c.player_id == players.c.id)
    games = sa.select(sa.func.count(seats.c.seat)).where(seats.c.player_id == players.c.id)
    query = sa.select(players.c.id, players.c.name, players.c.invited).order_by(players.c.added)
    query = query.where(players.c.id.in_(only)) if only else query
    rows = db.execute(query.add_columns(seen.scalar_subquery(), games.scalar_subquery())).all()
    return [
        ListedPlayer._make([*row, ", ".join(c["name"] for c in clubs_of(db, row.id))])
        for row in rows
    ]
