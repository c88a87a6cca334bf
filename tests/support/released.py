"""The databases that releases wrote. A file is named by its schema's revision."""

import shutil

import sqlalchemy as sa

from bricabrac.server.storage.database import migrate, parse_url
from tests.support.games import RECORDS

RELEASED = RECORDS.with_name("databases")


def restore(revision, tmp_path, database):
    """Restore a release's SQLite file. For PostgreSQL, copy its rows into that release's schema."""
    shutil.copy(RELEASED / f"{revision}.sqlite", file := tmp_path / "tables.db")
    if database.startswith("sqlite"):
        return
    source, engine = sa.create_engine(f"sqlite:///{file}"), sa.create_engine(parse_url(database))
    migrate(engine, str(revision))
    (old := sa.MetaData()).reflect(engine)
    with source.connect() as rows, engine.begin() as db:
        for table in old.sorted_tables:
            found = [dict(row) for row in rows.execute(table.select()).mappings()]
            if found and table.name != "alembic_version":
                db.execute(table.insert(), found)
    engine.dispose()
    source.dispose()
