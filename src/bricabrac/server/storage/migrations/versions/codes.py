"""The code of a table's evening, and the end of a screen's key."""

import sqlalchemy as sa
from alembic import op

revision = "16"
down_revision = "15"


def upgrade() -> None:
    op.add_column("tables", sa.Column("code", sa.String(5)))
    op.create_index("ix_tables_code", "tables", ["code"])
    op.add_column("seat_links", sa.Column("until", sa.Double))
