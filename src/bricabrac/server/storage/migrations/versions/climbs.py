"""Players' games on the ladder."""

import sqlalchemy as sa
from alembic import op

revision = "13"
down_revision = "12"


def upgrade() -> None:
    player = sa.ForeignKey("players.id", ondelete="CASCADE")
    op.create_table(
        "climbs",
        sa.Column("table_id", sa.String(32), primary_key=True),
        sa.Column("player_id", sa.String(32), player, nullable=False, index=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("rung", sa.Integer, nullable=False),
        sa.Column("won", sa.Boolean, nullable=False),
    )
