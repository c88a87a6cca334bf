"""Whose link led a player to a daily deal."""

import sqlalchemy as sa
from alembic import op

revision = "12"
down_revision = "11"


def upgrade() -> None:
    op.add_column("tries", sa.Column("follows", sa.String(32)))
