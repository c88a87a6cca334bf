"""The database's tables as they are today. A change here needs a migration."""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, MetaData, String, Table, Text

metadata = MetaData()

tables = Table(
    "tables",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("id", String(32), nullable=False, unique=True),
    # When the server owes this table a move, so that a start need not read every table.
    Column("due", Double, index=True),
    # These, and the seats, follow from the entries, and are written in the same transaction.
    Column("game", Text),
    Column("status", String(16), index=True),  # waiting, playing, over, or damaged when migrated
    Column("opened", Double),
    Column("started", Double),
    Column("ended", Double),
    Column("changed", Double),
)

seats = Table(
    "seats",
    metadata,
    Column("table_id", String(32), ForeignKey("tables.id"), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("score", Integer),  # null until the start
    Column("to_move", Boolean, nullable=False),
    sqlite_with_rowid=False,
)

entries = Table(
    "entries",
    metadata,
    Column("table_id", String(32), ForeignKey("tables.id"), primary_key=True),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("data", Text, nullable=False),
)

reviews = Table(
    "reviews",
    metadata,
    Column("table_id", String(32), ForeignKey("tables.id"), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("data", Text, nullable=False),
)

# A row for each stretch in which a process could take moves, kept up while any move is owed.
uptimes = Table(
    "uptimes",
    metadata,
    Column("began", Double, primary_key=True),
    Column("lasted_until", Double, nullable=False),
)
