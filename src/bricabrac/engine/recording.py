"""Records: a game as its edition, its players and its log."""

import json
import os
from collections.abc import Callable, Mapping
from types import UnionType
from typing import Any

from bricabrac.engine.contract import Rulebook
from bricabrac.engine.match import Match
from bricabrac.errors import BricabracError, RecordError, quote
from bricabrac.formats import files
from bricabrac.formats.edition import blame

FORMAT = 1
MAX_BYTES = 2 * 1024 * 1024
FindGame = Callable[[str], Rulebook]


def to_record(match: Match) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "game": match.book.name,
        "edition": match.edition.to_dict(),
        "players": list(match.names),
        "log": match.log,
    }


def format_record(record: Mapping[str, Any]) -> str:
    """JSON with one log line to a text line."""
    head = [
        f'  "{k}": {json.dumps(v, ensure_ascii=False)}' for k, v in record.items() if k != "log"
    ]
    log = ",\n".join(f'    "{line}"' for line in record["log"])
    text = "{\n" + ",\n".join([*head, f'  "log": [\n{log}\n  ]']) + "\n}\n"
    return text.encode("utf-8", "backslashreplace").decode()


def read_record(
    source: str | os.PathLike[str] | Mapping[str, object], find_game: FindGame
) -> Match:
    if isinstance(source, str | os.PathLike):
        with blame(os.fspath(source), RecordError):
            return parse_record(files.read_bytes(source, MAX_BYTES), find_game)
    with blame("record", RecordError):
        return _replay(source, find_game)


def parse_record(data: bytes, find_game: FindGame) -> Match:
    text = files.decode(data, MAX_BYTES)
    try:
        record = json.loads(text, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise RecordError(files.TOO_DEEP) from None
    except json.JSONDecodeError as error:
        raise RecordError(f"line {error.lineno}: it is not valid JSON: {error.msg}") from None
    except RecordError:
        raise
    except ValueError:
        raise RecordError("it holds a number with thousands of digits") from None
    return _replay(record, find_game, text)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table: dict[str, object] = {}
    for key, value in pairs:
        if key in table:
            raise RecordError(f"the key {quote(key)} is given twice")
        table[key] = value
    return table


def _replay(record: object, find_game: FindGame, text: str = "") -> Match:
    if not isinstance(record, Mapping):
        raise RecordError("a record is a JSON object with format, game, edition, players and log")
    files.check_depth(record)
    version = _field(record, "format", int, "a whole number")
    if version != FORMAT:
        advice = " Upgrade Bricabrac to open it." if version > FORMAT else ""
        raise RecordError(f"it has format {quote(version)}; this version reads {FORMAT}.{advice}")
    book = find_game(_field(record, "game", str, "a name"))
    components = _field(record, "edition", Mapping, "an object")
    with blame("edition", RecordError):
        edition = book.edition.resolve(components)
    match = Match(book, edition, _field(record, "players", list | tuple, "a list of names"))
    for number, line in enumerate(_field(record, "log", list | tuple, "a list of lines"), 1):
        try:
            if not isinstance(line, str):
                raise RecordError("a line must be text")
            match.follow(line)
        except BricabracError as error:
            where = f"log line {number}{_place_in_file(text, number, line)}"
            raise RecordError(f"{where}, {quote(line)}: {error}") from None
    return match


def _field(record: Mapping[str, object], key: str, kind: type | UnionType, wanted: str) -> Any:
    if key not in record:
        raise RecordError(f"'{key}' is missing")
    if not isinstance(record[key], kind) or isinstance(record[key], bool):
        raise RecordError(f"'{key}' must be {wanted}, not {quote(record[key])}")
    return record[key]


def _place_in_file(text: str, number: int, line: object) -> str:
    """Where an editor shows a log line, if the file is laid out as we write it."""
    row = text.partition('"log"')[0].count("\n") + number
    rows = text.split("\n")
    found = row < len(rows) and rows[row].strip(" \t,") == json.dumps(line, ensure_ascii=False)
    return f" (line {row + 1} of the file)" if found else ""
