"""Editions that players and clubs have saved."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"
ID = sa.String(32)


def upgrade() -> None:
    op.create_table(
        "editions",
        sa.Column("id", ID, primary_key=True),
        sa.Column("player_id", ID, sa.ForeignKey("players.id", ondelete="SET NULL"), index=True),
        sa.Column("club_id", ID, sa.ForeignKey("clubs.id", ondelete="CASCADE"), index=True),
        sa.Column("data", sa.Text, nullable=False),
        sa.Column("added", sa.Double, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
    )
