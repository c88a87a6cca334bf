"""Backups of a SQLite database: on the host's command, every day, and before an upgrade."""

import datetime as dt
import os
import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

from bricabrac.errors import BricabracError
from bricabrac.formats.files import flush_to_disk

KEPT = 7
_NAME, _NAMES = "%Y-%m-%d-%H%M%SZ.db", "????-??-??-??????Z.db"


def back_up(source: Path, target: Path) -> None:
    """Copy a database as it is at one moment, even while a server writes to it."""
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        draft.touch(0o600)
        with closing(sqlite3.connect(f"{source.as_uri()}?mode=rw", uri=True)) as live:
            live.execute("VACUUM INTO ?", [os.fspath(draft)])
        with draft.open("rb+") as file:
            flush_to_disk(file.fileno())
        draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", error)
        raise BricabracError(f"cannot back up {source} to {target}: {cause}") from None
    finally:
        if draft.exists():
            draft.unlink()


def folder_of(source: Path) -> Path:
    return source.with_name(f"{source.stem}-backups")


def last_made(source: Path) -> float | None:
    """When the latest backup in the folder was made."""
    if not (latest := max(folder_of(source).glob(_NAMES), default=None)):
        return None
    return dt.datetime.strptime(latest.name, _NAME).replace(tzinfo=dt.UTC).timestamp()


def add_backup(source: Path, now: float) -> Path:
    """Add a backup to the folder. Delete all but the latest `KEPT`, and any unfinished copies."""
    folder = folder_of(source)
    folder.mkdir(0o700, exist_ok=True)
    back_up(source, target := folder / dt.datetime.fromtimestamp(now, dt.UTC).strftime(_NAME))
    earlier = sorted({*folder.glob(_NAMES)} - {target}, reverse=True)
    for file in (*earlier[KEPT - 1 :], *folder.glob(".*.tmp")):
        file.unlink(missing_ok=True)
    return target
