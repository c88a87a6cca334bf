"""Players, clubs, ratings, deals and the outbox. `storage.backfill` renews the summaries."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy import Boolean, Double, Integer, Text

revision = "4"
down_revision = "3"
ID, DIGEST, WORD = sa.String(32), sa.String(64), sa.String(16)


def _key(name: str, *kind: Any, **more: Any) -> sa.Column[Any]:
    return sa.Column(name, *kind, primary_key=True, **more)


def _fact(name: str, *kind: Any, **more: Any) -> sa.Column[Any]:
    return sa.Column(name, *kind, nullable=False, **more)


def _part_of(parent: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{parent}.id", ondelete="CASCADE")


def _add(table: str, **columns: Any) -> None:
    for name, kind in columns.items():
        op.add_column(table, sa.Column(name, kind))


def upgrade() -> None:
    _widen_summaries()
    _add_players()
    _add_clubs()
    _add_chores()


def _widen_summaries() -> None:
    op.execute("DELETE FROM seats")
    op.execute("UPDATE tables SET status = NULL")
    _add("tables", edition=Text, round=Integer, clock=Double, club=ID, deal=Text)
    _add("tables", unrated=WORD, tally=Integer)
    _add("seats", name=Text, bot=Text, token=DIGEST, waited_for=Boolean, abandoned=Boolean)
    _add("seats", awaited=Boolean, place=Integer, ended=Double, player_id=ID)
    _add("reviews", accuracy=Integer, faults=Integer, first_fault=Integer)
    op.create_index("ix_tables_tally", "tables", ["tally"])
    op.create_index("ix_tables_club", "tables", ["club", "ended"])
    op.create_index("ix_seats_token", "seats", ["token"])
    op.create_index("ix_seats_player", "seats", ["player_id", "ended"])


def _add_players() -> None:
    op.create_table("secrets", _key("name", WORD), _fact("value", Text))
    op.create_table(
        "players",
        _key("id", ID),
        _fact("name", Text),
        _fact("added", Double),
        _fact("invited", Boolean),
    )
    op.create_table(
        "devices",
        _key("id", ID),
        _fact("player_id", ID, _part_of("players"), index=True),
        _fact("key", DIGEST, unique=True),
        _fact("label", Text),
        _fact("added", Double),
        _fact("seen", Double),
        sa.Column("push", Text),
    )
    op.create_table("clubs", _key("id", ID), _fact("name", Text))
    op.create_table(
        "links",
        _key("key", DIGEST),
        _fact("kind", WORD),
        sa.Column("player_id", ID, _part_of("players"), index=True),
        sa.Column("device_id", ID, _part_of("devices"), index=True),
        sa.Column("club_id", ID, _part_of("clubs"), index=True),
        sa.Column("token", DIGEST),
        _fact("made", Double),
        sa.Column("expires", Double, index=True),
        sa.Column("uses", Integer),
    )
    op.create_table(
        "owners",
        _key("token", DIGEST),
        _fact("player_id", ID, index=True),
        _fact("table_id", ID, index=True),
    )
    op.create_table(
        "tries",
        _key("deal", Text),
        _key("player_id", ID, _part_of("players"), index=True),
        _fact("table_id", ID, _part_of("tables"), index=True),
        _fact("seat", Integer),
        _fact("sent", Boolean),
    )


def _add_clubs() -> None:
    op.create_table(
        "members",
        _key("club_id", ID, _part_of("clubs")),
        _key("player_id", ID, _part_of("players"), index=True),
        _fact("organiser", Boolean),
        _fact("joined", Double),
    )
    op.create_table(
        "results",
        _key("table_id", ID, _part_of("tables")),
        _key("player_id", ID),
        _fact("ladder", ID),
        _fact("game", Text),
        *(_fact(name, Integer) for name in ("tally", "rating", "change")),
        sa.Index("ix_results_ladder", "ladder", "game", "tally"),
    )
    op.create_table(
        "standings",
        _key("ladder", ID),
        _key("game", Text),
        _key("season", WORD),
        _key("player_id", ID),
        *(_fact(name, Double) for name in ("mu", "sigma")),
        *(_fact(name, Integer) for name in ("games", "wins")),
    )
    op.create_table(
        "meetings",
        _key("ladder", ID),
        _key("player_id", ID),
        _key("game", Text),
        _key("rival", ID),
        *(_fact(name, Integer) for name in ("won", "drawn", "lost")),
    )


def _add_chores() -> None:
    op.create_table(
        "outbox",
        _key("device_id", ID, _part_of("devices")),
        _key("table_id", ID, _part_of("tables"), index=True),
        _key("kind", WORD),
        sa.Column("token", DIGEST),
        sa.Column("turn", Integer),
        _fact("due", Double, index=True),
        _fact("attempts", Integer),
    )
    op.create_table("departures", _key("player_id", ID), _key("club", ID))
    op.create_table(
        "revocations", _key("id", ID), _fact("subject", ID), _fact("at", Double, index=True)
    )
