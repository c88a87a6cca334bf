"""Ties each owner and private link to one seat of one table, in place of a series of games."""

import json

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"
ID, DIGEST = sa.String(32), sa.String(64)


def upgrade() -> None:
    _split_owners()
    _split_links()


def _split_owners() -> None:
    op.drop_index("ix_owners_player_id", "owners")
    op.execute("CREATE TABLE old_owners AS SELECT * FROM owners")
    op.drop_table("owners")
    op.create_table(
        "owners",
        sa.Column("table_id", ID, primary_key=True),
        sa.Column("token", DIGEST, primary_key=True),
        sa.Column("player_id", ID, nullable=False, index=True),
    )
    op.execute(
        "INSERT INTO owners SELECT table_id, token, player_id FROM old_owners UNION "
        "SELECT seats.table_id, token, old_owners.player_id "
        "FROM old_owners JOIN seats USING (token)"
    )
    op.drop_table("old_owners")
    _add_rematches_that_were_left()


def _add_rematches_that_were_left() -> None:
    """Someone who got up before a rematch began has no seat there, but its entries name them."""
    rematches = sa.text("SELECT table_id, data FROM entries WHERE data LIKE :start")
    carry = sa.text(
        "INSERT INTO owners SELECT :new, token, player_id FROM seats "
        "WHERE table_id = :old AND EXISTS "
        "(SELECT 1 FROM owners WHERE owners.table_id = :old AND owners.token = seats.token) "
        "ON CONFLICT DO NOTHING"
    )
    db = op.get_bind()
    for table, data in db.execute(rematches, {"start": '{"at":%,"kind":"rematch",%"}'}).all():
        db.execute(carry, {"old": table, "new": json.loads(data)["table"]})


def _split_links() -> None:
    def key_of(parent: str, ondelete: str) -> sa.ForeignKey:
        return sa.ForeignKey(f"{parent}.id", ondelete=ondelete)

    op.create_table(
        "seat_links",
        sa.Column("key", DIGEST, primary_key=True),
        sa.Column("table_id", ID, key_of("tables", "CASCADE"), primary_key=True, index=True),
        sa.Column("token", DIGEST, nullable=False),
        sa.Column("player_id", ID, key_of("players", "SET NULL"), index=True),
        sa.Column("device_id", ID, key_of("devices", "CASCADE"), index=True),
    )
    op.execute(
        "INSERT INTO seat_links SELECT DISTINCT key, table_id, token, links.player_id, device_id "
        "FROM links JOIN seats USING (token)"
    )
    op.execute("DELETE FROM links WHERE kind = 'seat'")
    with op.batch_alter_table("links") as links:
        links.drop_column("token")
