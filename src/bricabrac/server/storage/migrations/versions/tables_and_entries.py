"""Tables, their entries, and reviews."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("id", sa.String(32), nullable=False, unique=True),
        sa.Column("due", sa.Double, index=True),
    )
    for name, key in (("entries", "position"), ("reviews", "seat")):
        op.create_table(
            name,
            sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), primary_key=True),
            sa.Column(key, sa.Integer, primary_key=True, autoincrement=False),
            sa.Column("data", sa.Text, nullable=False),
        )
