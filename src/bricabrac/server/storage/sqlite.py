"""What only a database in a file needs: keeping it to one server, and watching its files."""

import os
import threading
from contextlib import ExitStack, suppress
from pathlib import Path

import filelock
import sqlalchemy as sa

from bricabrac.errors import BricabracError
from bricabrac.server.storage.database import LOCK_SECONDS, file_of, opening


def claim(url: sa.URL) -> ExitStack:
    """Keep other servers off the file until the result is closed, or this process ends."""
    claimed = ExitStack()
    if file := file_of(url):
        with opening(url):
            lock = filelock.FileLock(f"{file.resolve()}-lock", 0, 0o600, thread_local=False)
            try:
                claimed.enter_context(lock)
            except filelock.Timeout:
                raise BricabracError(
                    f"another Bricabrac is serving {file}, and two servers cannot share a SQLite "
                    "file. Use that server, stop it, or give another --database."
                ) from None
    return claimed


def empty_log(db: sa.Connection, patience: float = LOCK_SECONDS) -> bool:
    """Empty the write-ahead log, whose old pages hold deleted data. Returns whether that worked."""
    db.exec_driver_sql(f"PRAGMA busy_timeout = {1000 * patience:.0f}")
    is_busy = db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
    db.exec_driver_sql(f"PRAGMA busy_timeout = {1000 * LOCK_SECONDS}")
    db.rollback()
    return not is_busy


class Files:
    """Watches SQLite's files.

    SQLite would go on writing to a deleted file, and lose those writes.
    """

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

    def empty_log(self) -> bool:
        """Empty the write-ahead log. Moves wait meanwhile, so this gives up if a read is slow."""
        self.check()
        with self._lock:
            return empty_log(self._db, patience=0.05)

    def close(self) -> None:
        self._db.close()

    def _rescue(self) -> None:
        """Copy the log into the main file. A deleted log can still be read while it is open."""
        with self._lock, suppress(sa.exc.SQLAlchemyError):
            self._db.exec_driver_sql("PRAGMA wal_checkpoint(FULL)").all()
            self._db.rollback()


def _inode(name: str) -> int | None:
    try:
        return os.stat(name).st_ino  # noqa: PTH116 (it runs for every transaction)
    except FileNotFoundError:
        return None
