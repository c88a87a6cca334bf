"""Each table's game, status and times, and its seats. `storage.backfill` fills them in."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column("tables", sa.Column("game", sa.Text))
    op.add_column("tables", sa.Column("status", sa.String(16)))
    op.create_index("ix_tables_status", "tables", ["status"])
    for name in ("opened", "started", "ended", "changed"):
        op.add_column("tables", sa.Column(name, sa.Double))
    op.create_table(
        "seats",
        sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("score", sa.Integer),
        sa.Column("to_move", sa.Boolean, nullable=False),
        sqlite_with_rowid=False,
    )
