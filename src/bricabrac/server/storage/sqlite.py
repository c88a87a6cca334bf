"""What only a database in a file needs: watching that file, and backing it up."""

import os
import secrets
import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

import sqlalchemy as sa

from bricabrac.errors import BricabracError
from bricabrac.formats.files import flush_to_disk
from bricabrac.server.storage.database import cause_of, file_of, parse_url


class Files:
    """SQLite would go on writing to a file that has been deleted, and lose all of it."""

    def __init__(self, engine: sa.Engine) -> None:
        # While a connection is open, SQLite itself never replaces its log.
        self._db, self._lock = engine.connect(), threading.Lock()
        self._db.exec_driver_sql("SELECT count(*) FROM alembic_version").all()
        self._db.rollback()
        main = os.fspath(engine.url.database or "")
        log = f"{Path(main).resolve()}-wal"
        self._inodes = {name: _inode(name) for name in (main, log)}

    def check(self) -> None:
        for name, inode in self._inodes.items():
            if _inode(name) != inode:
                self._rescue()
                raise OSError(f"{name} was deleted or replaced. Put it back, or restart the server")

    def close(self) -> None:
        self._db.close()

    def _rescue(self) -> None:
        """The latest moves may be in the log alone, which can still be read while it is open."""
        with self._lock, suppress(sa.exc.SQLAlchemyError):
            self._db.exec_driver_sql("PRAGMA wal_checkpoint(FULL)").all()
            self._db.rollback()


def _inode(name: str) -> int | None:
    try:
        return os.stat(name).st_ino  # noqa: PTH116 (it runs for every transaction)
    except FileNotFoundError:
        return None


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
            flush_to_disk(file.fileno())
        draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise BricabracError(f"cannot back up {source} to {target}: {cause_of(error)}") from None
    finally:
        if draft.exists():
            draft.unlink()
