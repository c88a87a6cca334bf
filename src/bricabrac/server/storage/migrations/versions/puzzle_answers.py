"""Which puzzles each player has solved or missed."""

import sqlalchemy as sa
from alembic import op

revision = "11"
down_revision = "10"


def upgrade() -> None:
    player = sa.ForeignKey("players.id", ondelete="CASCADE")
    op.create_table(
        "puzzle_answers",
        sa.Column("player_id", sa.String(32), player, primary_key=True),
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("puzzle", sa.String(32), primary_key=True),
        sa.Column("how", sa.String(16), primary_key=True),
        sa.Column("number", sa.Integer, nullable=False),
    )
