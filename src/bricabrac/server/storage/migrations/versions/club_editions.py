"""The editions that a club has chosen, and the saved edition of a table."""

import sqlalchemy as sa
from alembic import op

revision = "14"
down_revision = "13"


def upgrade() -> None:
    op.add_column("tables", sa.Column("saved", sa.String(32)))
    op.add_column("clubs", sa.Column("editions", sa.Text))
