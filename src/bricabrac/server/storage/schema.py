"""The database's schema. A change here needs a migration."""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
)

metadata = MetaData()
ID, DIGEST = String(32), String(64)


def _part_of(parent: str) -> ForeignKey:
    return ForeignKey(f"{parent}.id", ondelete="CASCADE")


tables = Table(
    "tables",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("id", String(32), nullable=False, unique=True),
    # When the server owes this table a move, so that a start need not read every table.
    Column("due", Double, index=True),
    # The columns below and the rows of `seats` follow from the entries. They are written in the
    # same transaction.
    Column("game", Text),
    Column("status", String(16), index=True),  # waiting, playing, over, or damaged when migrated
    Column("opened", Double),
    Column("started", Double),
    Column("ended", Double),
    Column("changed", Double),
    Column("edition", Text),  # null for house rules
    Column("saved", ID),  # the saved edition that it was opened with
    Column("round", Integer),
    Column("clock", Double),
    Column("club", ID),
    Column("code", String(5), index=True),  # of its evening
    Column("deal", Text),
    Column("unrated", String(16)),  # why the game does not count
    # 0 while its result waits to be counted, and then its place in the order of counting.
    Column("tally", Integer, key="counted_order", index=True),
    Index("ix_tables_club", "club", "ended"),
)

seats = Table(
    "seats",
    metadata,
    Column("table_id", String(32), ForeignKey("tables.id"), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("score", Integer),  # null until the start
    Column("to_move", Boolean, nullable=False),
    Column("name", Text),
    Column("bot", Text),
    Column("token", DIGEST, key="digest", index=True),
    Column("waited_for", Boolean),  # its owner is to move in person
    Column("awaited", Boolean),  # at a rematch
    Column("stand_in", Boolean),  # a bot plays for its owner
    Column("abandoned", Boolean),
    Column("place", Integer),  # from 1, at the end
    Column("unearned", String(16)),  # why its owner can gain nothing from it
    Column("bot_rating", Integer),  # as it was when the game was counted
    Column("ended", Double),  # when the game ended, or its owner abandoned it
    # From `owners`. It outlasts a deleted player, so that the others' ratings can be rebuilt.
    Column("player_id", ID),
    Index("ix_seats_player", "player_id", "ended"),
    sqlite_with_rowid=False,
)

# The deals whose draws a table would give away. Like the seats, these follow from the entries.
deal_tables = Table(
    "deal_tables",
    metadata,
    Column("table_id", ID, _part_of("tables"), primary_key=True),
    Column("deal", Text, primary_key=True, index=True),
    Column("until", Double, nullable=False),
    Column("sender", Integer),  # a seat, if the deal is a challenge from this table
)

# A game that was played with the box has rows here, in `tables` and in `seats`, but no entries.
box_results = Table(
    "box_results",
    metadata,
    Column("table_id", ID, _part_of("tables"), primary_key=True),
    # The player who entered the result.
    Column("player_id", ID, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    Column("corrections", Integer, nullable=False),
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
    Column("accuracy", Integer),
    Column("faults", Integer),
    Column("first_fault", Integer),  # the log's line with the worst mistake
    Column("themes", Text),  # JSON: the loss by theme. Null unless a whole game was judged
)

# A row for each stretch of time in which a process was up. It is extended while any move is owed.
uptimes = Table(
    "uptimes",
    metadata,
    Column("began", Double, primary_key=True),
    Column("lasted_until", Double, nullable=False),
)

secrets = Table(
    "secrets",
    metadata,
    Column("name", String(16), primary_key=True),
    Column("value", Text, nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("id", ID, primary_key=True),
    Column("name", Text, nullable=False),
    Column("added", Double, nullable=False),
    Column("invited", Boolean, nullable=False),  # to a closed server
)

devices = Table(
    "devices",
    metadata,
    Column("id", ID, primary_key=True),
    Column("player_id", ID, _part_of("players"), nullable=False, index=True),
    Column("key", DIGEST, nullable=False, unique=True),
    Column("label", Text, nullable=False),
    Column("added", Double, nullable=False),
    Column("seen", Double, nullable=False),
    Column("push", Text),  # a `Subscription` as JSON
)

# Secret links and recovery keys. `players/links.py` has their kinds.
links = Table(
    "links",
    metadata,
    Column("key", DIGEST, primary_key=True),
    Column("kind", String(16), nullable=False),
    Column("player_id", ID, _part_of("players"), index=True),
    Column("device_id", ID, _part_of("devices"), index=True),  # on which it was made
    Column("club_id", ID, _part_of("clubs"), index=True),
    Column("made", Double, nullable=False),
    Column("expires", Double, index=True),
    Column("uses", Integer),
)

# Which player owns a seat. The row stays when the seat is given up, so that the player's name and
# chat can still be found and erased.
owners = Table(
    "owners",
    metadata,
    Column("table_id", ID, primary_key=True),
    Column("token", DIGEST, key="digest", primary_key=True),
    Column("player_id", ID, nullable=False, index=True),
)

# The keys of private links, and the seat that each opens. A screen's key opens none.
seat_links = Table(
    "seat_links",
    metadata,
    Column("key", DIGEST, primary_key=True),
    Column("table_id", ID, _part_of("tables"), primary_key=True, index=True),
    Column("token", DIGEST, key="digest", nullable=False),
    Column("player_id", ID, ForeignKey("players.id", ondelete="SET NULL"), index=True),  # its maker
    Column("device_id", ID, _part_of("devices"), index=True),  # the link ends with it
    Column("until", Double),  # when a screen's key expires
)

clubs = Table(
    "clubs",
    metadata,
    Column("id", ID, primary_key=True),
    Column("name", Text, nullable=False),
    Column("editions", Text),  # by game, its `ClubEditions` as JSON
)

members = Table(
    "members",
    metadata,
    Column("club_id", ID, _part_of("clubs"), primary_key=True),
    Column("player_id", ID, _part_of("players"), primary_key=True, index=True),
    Column("organiser", Boolean, nullable=False),
    Column("joined", Double, nullable=False),
)

# Saved editions. A club's edition stays when its author is deleted.
editions = Table(
    "editions",
    metadata,
    Column("id", ID, primary_key=True),
    Column("player_id", ID, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    Column("club_id", ID, _part_of("clubs"), index=True),
    Column("data", Text, nullable=False),  # the whole edition, as JSON
    Column("added", Double, nullable=False),
    Column("version", Integer, nullable=False),
)

# Each player's first game of a deal.
tries = Table(
    "tries",
    metadata,
    Column("deal", Text, primary_key=True),
    Column("player_id", ID, _part_of("players"), primary_key=True, index=True),
    Column("table_id", ID, _part_of("tables"), nullable=False, index=True),
    Column("seat", Integer, nullable=False),
    Column("sent", Boolean, nullable=False),  # whether a challenge comes from this game
    Column("follows", ID),  # the table of the friend whose link led here
)

# Each game that a player has begun on the ladder. The row outlasts a table that the host prunes.
climbs = Table(
    "climbs",
    metadata,
    Column("table_id", ID, primary_key=True),
    Column("player_id", ID, _part_of("players"), nullable=False, index=True),
    Column("game", Text, nullable=False),
    Column("rung", Integer, nullable=False),
    Column("won", Boolean, nullable=False),
)

# A row for each puzzle that a player has solved, and one for each that they have missed.
puzzle_answers = Table(
    "puzzle_answers",
    metadata,
    Column("player_id", ID, _part_of("players"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("puzzle", ID, primary_key=True),
    Column("how", String(16), primary_key=True),
    Column("number", Integer, nullable=False),  # the latest has the highest
)

# `results`, `standings` and `meetings` follow from the games. Their `ladder` is a club's id, or a
# player's id for games against bots.
results = Table(
    "results",
    metadata,
    Column("table_id", ID, _part_of("tables"), primary_key=True),
    Column("player_id", ID, primary_key=True),
    Column("ladder", ID, nullable=False),
    Column("game", Text, nullable=False),
    Column("tally", Integer, key="counted_order", nullable=False),
    Column("rating", Integer, nullable=False),
    Column("change", Integer, nullable=False),
    Index("ix_results_ladder", "ladder", "game", "counted_order"),
)

standings = Table(
    "standings",
    metadata,
    Column("ladder", ID, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("season", String(16), primary_key=True),  # empty for all time
    Column("player_id", ID, primary_key=True),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
)

meetings = Table(
    "meetings",
    metadata,
    Column("ladder", ID, primary_key=True),
    Column("player_id", ID, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("rival", ID, primary_key=True),  # a player's id, or a level
    Column("won", Integer, nullable=False),
    Column("drawn", Integer, nullable=False),
    Column("lost", Integer, nullable=False),
)

# Ladders that must be rebuilt. Each change that calls for a rebuild sets a new `mark`, so that a
# rebuild under way starts again.
stale_ladders = Table(
    "stale_ladders",
    metadata,
    Column("ladder", ID, primary_key=True),
    Column("mark", ID, nullable=False),
)

# Notifications that are yet to be pushed.
outbox = Table(
    "outbox",
    metadata,
    Column("device_id", ID, _part_of("devices"), primary_key=True),
    Column("table_id", ID, _part_of("tables"), primary_key=True, index=True),
    Column("kind", String(16), primary_key=True),
    Column("token", DIGEST),
    Column("turn", Integer),
    Column("due", Double, nullable=False, index=True),
    Column("attempts", Integer, nullable=False),
)

# Players who have left, and whose seats are not cleared yet. An empty `club` means that they left
# the server.
departures = Table(
    "departures",
    metadata,
    Column("player_id", ID, primary_key=True),
    Column("club", ID, primary_key=True),
)

# The requests that have changed something lately. `routes/repeats.py` tells how they are used.
receipts = Table(
    "receipts",
    metadata,
    Column("id", DIGEST, primary_key=True),
    Column("at", Double, nullable=False, index=True),
    Column("answer", Text),  # encrypted, and null until it is known
)

# One row, which the health check writes.
probes = Table(
    "probes",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("at", Double, nullable=False),
)

# Word to every process that a player has lost a right, or that a table was deleted or rewritten.
revocations = Table(
    "revocations",
    metadata,
    Column("id", ID, primary_key=True),
    Column("subject", ID, nullable=False),
    Column("at", Double, nullable=False, index=True),
)
