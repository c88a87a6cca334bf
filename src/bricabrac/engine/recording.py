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
from bricabrac.formats.problems import at, blame, problem, problems_in, refuse
from bricabrac.text.phrases import numbered, phrase

FORMAT = 1
MAX_BYTES = 2 * 1024 * 1024
FindGame = Callable[[str], Rulebook]


def to_record(match: Match) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "game": match.book.name,
        "edition": match.edition.as_recorded(),
        "players": list(match.names),
        "log": match.log,
    }


def format_record(record: Mapping[str, Any]) -> str:
    """The record as JSON, with each line of the log on a line of its own."""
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
        raise files.too_deep() from None
    except json.JSONDecodeError as error:
        raise problem("file.not_json", n=error.lineno, column=error.colno) from None
    except BricabracError:
        raise
    except ValueError:
        raise problem("file.huge_number") from None
    return _replay(record, find_game, text)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table: dict[str, object] = {}
    for key, value in pairs:
        if key in table:
            raise problem("file.twice", key=quote(key))
        table[key] = value
    return table


def _replay(record: object, find_game: FindGame, text: str = "") -> Match:
    if not isinstance(record, Mapping):
        raise problem("file.no_record")
    files.check_depth(record)
    version = _field(record, "format", int, "number")
    if version != FORMAT:
        key = "file.newer_format" if version > FORMAT else "file.other_format"
        raise problem(key, given=quote(version), n=FORMAT)
    book = find_game(_field(record, "game", str, "name"))
    components = _field(record, "edition", Mapping, "object")
    with blame("edition", RecordError):
        edition = book.edition.resolve(components)
    match = Match(book, edition, _field(record, "players", list | tuple, "names"))
    for number, line in enumerate(_field(record, "log", list | tuple, "lines"), 1):
        try:
            if not isinstance(line, str):
                raise problem("file.line_not_text")
            match.follow(line)
        except BricabracError as error:
            row, shown = _place_in_file(text, number, line), quote(line)
            key = "file.log_line_at" if row else "file.log_line"
            where = phrase(key, n=number, text=shown, row=row)
            cause = getattr(error, "phrase", None) or problems_in(error)[0]
            raise refuse([at(where, {**cause, "names": numbered(match.names, 0)})]) from None
    return match


def _field(record: Mapping[str, object], key: str, kind: type | UnionType, wanted: str) -> Any:
    if key not in record:
        raise problem("file.missing", key=repr(key))
    if not isinstance(record[key], kind) or isinstance(record[key], bool):
        needed = phrase(f"file.wanted.{wanted}")
        raise problem("file.must_be", key=repr(key), wanted=needed, value=quote(record[key]))
    return record[key]


def _place_in_file(text: str, number: int, line: object) -> int | None:
    """The line of the file that holds a log line, if `format_record` laid the file out."""
    row = text.partition('"log"')[0].count("\n") + number
    rows = text.split("\n")
    found = row < len(rows) and rows[row].strip(" \t,") == json.dumps(line, ensure_ascii=False)
    return row + 1 if found else None
