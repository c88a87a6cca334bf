"""What each theme cost in a reviewed game. Stored reviews of whole games get that too."""

import json
from collections import defaultdict
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "18"
down_revision = "17"
REVIEW = sa.text("SELECT data FROM reviews WHERE table_id = :table AND seat = :seat")
FILL = sa.text("UPDATE reviews SET themes = :themes WHERE table_id = :table AND seat = :seat")


def upgrade() -> None:
    op.add_column("reviews", sa.Column("themes", sa.Text))
    db, marked = op.get_bind(), "SELECT table_id, seat FROM reviews WHERE accuracy IS NOT NULL"
    for table, seat in db.execute(sa.text(marked)).all():
        key = {"table": table, "seat": seat}
        with suppress(ValueError, LookupError, TypeError):  # a damaged review stays as it is
            review = json.loads(db.scalar(REVIEW, key))
            losses: dict[str, float] = defaultdict(float)
            for verdict in review["decisions"]:
                themes = verdict.get("broken") or [*filter(None, [verdict.get("theme")])]
                for theme in themes:
                    losses[theme] += verdict["loss"] / len(themes)
            if review["result"] is not None:
                db.execute(FILL, key | {"themes": json.dumps(losses)})
