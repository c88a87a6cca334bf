"""Reading files that people typed, and writing files that must not be lost."""

import os
import secrets
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import charset_normalizer

from bricabrac.errors import BricabracError
from bricabrac.formats.problems import problem

MAX_DEPTH = 16
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
NOT_PLAIN_TEXT = {b"{\\rtf": "file.rich_text", b"PK\x03\x04": "file.zip"}  # by how a file starts


def too_deep() -> BricabracError:
    return problem("file.too_deep", n=MAX_DEPTH)


def read_bytes(path: str | os.PathLike[str], limit: int) -> bytes:
    """Read at most `limit` + 1 bytes, which lets `decode` refuse a file that is too big."""
    try:
        with Path(path).open("rb") as file:
            return file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise BricabracError(f"cannot read it: {getattr(error, 'strerror', error)}") from None


def decode(data: bytes, limit: int) -> str:
    """The text of a file in one of `ENCODINGS`, with any line ends."""
    if len(data) > limit:
        raise problem("file.too_large", n=limit // 1024)
    for start, cause in NOT_PLAIN_TEXT.items():
        if data.startswith(start):
            raise problem(cause)
    # With `chunk_size=0` the library does not judge the text, so rare letters never fail it.
    found = charset_normalizer.from_bytes(data, 1, chunk_size=0, cp_isolation=ENCODINGS).best()
    if found is None or "\0" in str(found):
        raise problem("file.not_text")
    return str(found).replace("\r\n", "\n").replace("\r", "\n")


def check_depth(data: object, depth: int = 0) -> None:
    if depth > MAX_DEPTH:
        raise too_deep()
    if isinstance(data, Mapping | list | tuple):
        for child in data.values() if isinstance(data, Mapping) else data:
            if not isinstance(child, str):
                check_depth(child, depth + 1)


def flush_to_disk(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # there, fsync leaves the data in the drive's own cache
        import fcntl

        with suppress(OSError):  # not every file system has F_FULLFSYNC
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    target = Path(path).resolve()
    draft = target.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            flush_to_disk(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        if draft.exists():
            draft.unlink()
