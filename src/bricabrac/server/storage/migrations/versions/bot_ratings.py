"""The rating that a bot had when its game was counted.

Earlier games get the levels' fixed ratings.
"""

import sqlalchemy as sa
from alembic import op

revision = "10"
down_revision = "9"


def upgrade() -> None:
    op.add_column("seats", sa.Column("bot_rating", sa.Integer))
    op.execute(
        "UPDATE seats SET bot_rating = CASE bot WHEN 'random' THEN 500 WHEN 'easy' THEN 880 "
        "WHEN 'hard' THEN 1160 WHEN 'expert' THEN 1260 ELSE 1000 END "
        "WHERE bot IS NOT NULL AND table_id IN (SELECT id FROM tables WHERE tally > 0)"
    )
