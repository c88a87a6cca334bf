"""When a server was running, so that turn clocks can leave out the rest."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.create_table(
        "uptimes",
        sa.Column("began", sa.Double, primary_key=True),
        sa.Column("lasted_until", sa.Double, nullable=False),
    )
