"""Opening, migrating and backing up the database."""

import os
import secrets
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from bricabrac.errors import BricabracError, missing_extra

LOCK_SECONDS = 2
_MIGRATION_LOCK = 0x6272_6963


def parse_url(text: str) -> sa.URL:
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        raise BricabracError(
            "the database must be a URL, such as sqlite:///tables.db or postgresql://host/name"
        ) from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise BricabracError(f"the database must be SQLite or PostgreSQL, not {url.drivername}")
    if url.database in (None, "", ":memory:"):
        raise BricabracError("a SQLite database needs a file, as in sqlite:///tables.db")
    return url.set(
        drivername="sqlite", database=str(Path(url.database or "").expanduser().absolute())
    )


def file_of(url: sa.URL) -> Path | None:
    return Path(url.database or "") if url.drivername == "sqlite" else None


def cause_of(error: BaseException) -> str:
    cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
    return str(cause).strip().partition("\n")[0]


def connect(text: str) -> sa.Engine:
    """A database that is up to date and can be written."""
    url = parse_url(text)
    file = file_of(url)
    try:
        if file:
            file.parent.mkdir(parents=True, exist_ok=True)
            engine = sa.create_engine(
                url, connect_args={"timeout": LOCK_SECONDS}, hide_parameters=True
            )
            sa.event.listen(engine, "connect", _set_up_sqlite)
        else:
            patience = f"-c lock_timeout={LOCK_SECONDS}s -c statement_timeout=30s"
            options = " ".join([*url.normalized_query.get("options", ()), patience])
            arguments = {"connect_timeout": 5, "options": options}
            engine = sa.create_engine(url, connect_args=arguments, hide_parameters=True)
        migrate(engine)
    except ImportError:
        raise BricabracError(missing_extra("postgres", "PostgreSQL")) from None
    except CommandError:
        raise BricabracError(
            f"the database {file or url} is from a newer Bricabrac. Upgrade to open it."
        ) from None
    except (OSError, sa.exc.SQLAlchemyError) as error:
        raise BricabracError(
            f"cannot write to the database {file or url}: {cause_of(error)}"
        ) from None
    return engine


def _set_up_sqlite(connection: sqlite3.Connection, _record: Any) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")  # an acknowledged move outlives a power cut


def migrate(engine: sa.Engine) -> None:
    config = Config()
    config.set_main_option(
        "script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%")
    )
    with engine.begin() as connection:
        # One process migrates at a time, and all or nothing.
        if file_of(engine.url):
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")


def back_up(text: str, target: Path) -> None:
    """Copy a SQLite database as it is at one moment, even while a server writes to it."""
    source = file_of(parse_url(text))
    if source is None:
        raise BricabracError("backup copies SQLite databases. For PostgreSQL, use pg_dump.")
    if not source.is_file():
        raise BricabracError(f"there is no database at {source}")
    if target.exists():
        raise BricabracError(f"{target} exists already. Give a new name.")
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with closing(sqlite3.connect(source)) as live:
            live.execute("VACUUM INTO ?", [os.fspath(draft)])
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise BricabracError(f"cannot back up {source} to {target}: {cause_of(error)}") from None
    finally:
        if draft.exists():
            draft.unlink()
