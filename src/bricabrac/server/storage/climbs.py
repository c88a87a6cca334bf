"""Players' games on the ladder. A win is stored in the transaction of the game's last move."""

import sqlalchemy as sa

from bricabrac.server.storage.schema import climbs, tables
from bricabrac.server.storage.writes import Statement

_BEGIN = climbs.insert().values({column.name: sa.bindparam(column.name) for column in climbs.c})
_WIN = climbs.update().where(climbs.c.table_id == sa.bindparam("table")).values(won=sa.true())


def begin(table: str, player: str, game: str, rung: int) -> Statement:
    row = {"table_id": table, "player_id": player, "game": game, "rung": rung}
    return _BEGIN, row | {"won": False}


def win(table: str) -> Statement:
    return _WIN, {"table": table}


def highest_won(db: sa.Connection, player: str | None) -> dict[str, int]:
    """The highest rung that the player has won, by game."""
    query = sa.select(climbs.c.game, sa.func.max(climbs.c.rung)).group_by(climbs.c.game)
    return dict(db.execute(query.where(climbs.c.player_id == player, climbs.c.won)).all())


def unfinished(db: sa.Connection, player: str, game: str, rung: int) -> str | None:
    query = sa.select(tables.c.id).join(climbs, climbs.c.table_id == tables.c.id)
    query = query.where(climbs.c.player_id == player, climbs.c.game == game, climbs.c.rung == rung)
    table: str | None = db.scalar(query.where(tables.c.ended.is_(None)))
    return table
