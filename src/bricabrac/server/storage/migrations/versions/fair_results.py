"""Who really played a seat, and which tables hide a deal.

`storage.backfill` renews the summaries, and then the server works out every rating again.
"""

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"
ID = sa.String(32)


def upgrade() -> None:
    op.add_column("seats", sa.Column("unearned", sa.String(16)))
    op.create_table(
        "deal_tables",
        sa.Column("table_id", ID, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("deal", sa.Text, primary_key=True, index=True),
        sa.Column("until", sa.Double, nullable=False),
        sa.Column("sender", sa.Integer),
    )
    op.create_table(
        "stale_ladders",
        sa.Column("ladder", ID, primary_key=True),
        sa.Column("mark", ID, nullable=False),
    )
    op.execute("UPDATE tables SET status = NULL")
    op.execute("INSERT INTO stale_ladders SELECT DISTINCT ladder, 'upgrade' FROM results")
