"""Opening and migrating the database."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from alembic.util import CommandError
from sqlalchemy.engine.interfaces import DBAPIConnection

from bricabrac.errors import BricabracError, missing_extra
from bricabrac.server.clock import Clock
from bricabrac.server.storage.backups import add_backup

LOCK_SECONDS = 2
# So that a connection to a host that has gone is given up, and does not hold a thread for hours.
TIMEOUTS = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "tcp_user_timeout": 30_000,
}
_MIGRATION_LOCK, _PLAYERS_LOCK = 0x6272_6963, 0x6272_6964
log = logging.getLogger("bricabrac")


def parse_url(text: str) -> sa.URL:
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        raise BricabracError(
            "the database must be a URL, such as sqlite:///tables.db or postgresql://host/name"
        ) from None
    if "@" in (url.host or ""):
        raise BricabracError("in the database's URL, write an @ in the password as %40")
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


def writers_for(url: sa.URL) -> int:
    """SQLite takes one writer at a time, and a queue is fairer than its lock."""
    return 1 if file_of(url) else 4


def cause_of(error: BaseException) -> str:
    cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
    return str(cause).strip().partition("\n")[0]


def describe(url: sa.URL) -> str:
    """A database's name for messages, without its passwords."""
    secret = {key: "***" for key in url.query if "password" in key or "secret" in key}
    return str(file_of(url) or url.update_query_dict(secret)).replace("%2A%2A%2A", "***")


def now(db: sa.Connection) -> float:
    """The time, by the clock that the database was opened with."""
    clock: Clock = db.info["clock"]
    return clock.now()


def connect(text: str, clock: Clock | None = None) -> sa.Engine:
    """Open a database, upgrade its schema, and check that it can be written."""
    url, clock = parse_url(text), clock or Clock()
    with opening(url):
        if file := file_of(url):
            _keep_private(file)
            waiting = {"timeout": LOCK_SECONDS}
            engine = sa.create_engine(
                url, connect_args=waiting, hide_parameters=True, paramstyle="named"
            )
        else:
            waiting = {key: value for key, value in TIMEOUTS.items() if key not in url.query}
            engine = sa.create_engine(url, connect_args=waiting, hide_parameters=True)
        sa.event.listen(engine, "connect", _set_up_sqlite if file else _set_up_postgres)
        sa.event.listen(engine, "connect", lambda _, own: own.info.update(clock=clock))
        if file and _is_outdated(engine):
            kept = add_backup(file, clock.now())
            log.info("Upgrading the database. It is backed up as %s", kept)
        migrate(engine)
    return engine


def _keep_private(file: Path) -> None:
    """Let only this user read the file, since it holds the server's secrets.

    SQLite gives new side files the mode of the main file.
    """
    file.parent.mkdir(parents=True, exist_ok=True)
    if not file.exists():
        file.touch(0o600)
    for part in (Path(f"{file.resolve()}{ending}") for ending in ("", "-wal", "-shm")):
        with suppress(OSError):  # it is missing, or another user's
            if part.is_file():
                part.chmod(part.stat().st_mode & 0o700)


def _is_outdated(engine: sa.Engine) -> bool:
    _head, *older = ScriptDirectory.from_config(_alembic()).walk_revisions()
    with engine.connect() as db:
        return MigrationContext.configure(db).get_current_revision() in [r.revision for r in older]


@contextmanager
def opening(url: sa.URL) -> Iterator[None]:
    """Turn the errors of opening a database into messages for the host."""
    try:
        yield
    except ImportError:
        raise BricabracError(missing_extra("postgres", "PostgreSQL")) from None
    except CommandError:
        raise BricabracError(
            f"the database {describe(url)} is from a newer Bricabrac. Upgrade to open it."
        ) from None
    except (OSError, sa.exc.SQLAlchemyError) as error:
        raise BricabracError(
            f"cannot write to the database {describe(url)}: {cause_of(error)}. "
            "To use another, give --database."
        ) from None


def _set_up_sqlite(connection: DBAPIConnection, _record: object) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA journal_mode = WAL")
    # An acknowledged move outlives a power cut. On macOS a plain fsync does not reach the disk.
    cursor.execute("PRAGMA synchronous = FULL")
    cursor.execute("PRAGMA fullfsync = ON")
    cursor.execute("PRAGMA foreign_keys = ON")
    cursor.execute("PRAGMA secure_delete = ON")  # what a player deletes leaves the file
    cursor.close()


def _set_up_postgres(connection: DBAPIConnection, _record: object) -> None:
    """Set timeouts by statements, since PgBouncer refuses them as options of the connection."""
    cursor = connection.cursor()
    cursor.execute(f"SET lock_timeout = '{LOCK_SECONDS}s'")
    cursor.execute("SET statement_timeout = '30s'")
    connection.commit()


@contextmanager
def alone(engine: sa.Engine) -> Iterator[sa.Connection]:
    """A transaction for upgrading, which one process has at a time."""
    with engine.begin() as connection:
        if file_of(engine.url):
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        yield connection


@contextmanager
def in_turn(engine: sa.Engine) -> Iterator[sa.Connection]:
    """A transaction for any change but a table's entries. These are few, so one runs at a time."""
    with engine.begin() as connection:
        if file_of(engine.url):
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_PLAYERS_LOCK)))
        yield connection


@contextmanager
def beside_a_server(engine: sa.Engine) -> Iterator[sa.Connection]:
    """One of a command's many transactions. It rests afterwards, so a running server can write."""
    with in_turn(engine) as connection:
        start = time.monotonic()
        yield connection
    time.sleep(time.monotonic() - start)


def _alembic() -> Config:
    config, folder = Config(), Path(__file__).with_name("migrations")
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


def migrate(engine: sa.Engine, revision: str = "head") -> None:
    config = _alembic()
    with alone(engine) as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, revision)
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
