"""Results of games that were played with the box."""

import sqlalchemy as sa
from alembic import op

revision = "15"
down_revision = "14"


def upgrade() -> None:
    table = sa.ForeignKey("tables.id", ondelete="CASCADE")
    player = sa.ForeignKey("players.id", ondelete="SET NULL")
    op.create_table(
        "box_results",
        sa.Column("table_id", sa.String(32), table, primary_key=True),
        sa.Column("player_id", sa.String(32), player, index=True),
        sa.Column("corrections", sa.Integer, nullable=False),
    )
