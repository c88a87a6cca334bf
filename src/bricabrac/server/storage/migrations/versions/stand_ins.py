"""Which seats a bot is playing for their owners. `storage.backfill` fills that in."""

import sqlalchemy as sa
from alembic import op

revision = "9"
down_revision = "8"


def upgrade() -> None:
    op.add_column("seats", sa.Column("stand_in", sa.Boolean))
    op.execute("UPDATE tables SET status = NULL WHERE status = 'playing'")
