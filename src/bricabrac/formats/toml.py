"""Reading TOML that people typed."""

import re
import tomllib

from bricabrac.errors import quote
from bricabrac.formats import files
from bricabrac.formats.problems import at, problem, refuse
from bricabrac.text.phrases import Phrase, phrase

# A string that is not closed ends with its line or the file, so that nothing is scanned twice.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|.)*?(?:"{3,5}|\Z)|"(?:\\[^\n]|[^"\n])*+"?|#[^\n]*+'''
    r"""|'''.*?(?:'{3,5}|\Z)|'[^'\n]*+'?""",
    re.DOTALL,
)
# tomllib takes quadratic time over a long dotted key, so such a key is refused unread.
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{files.MAX_DEPTH}}}")
# TOML needs quotes round a key such as Stühle. Nobody expects that, so they are added here.
_UMLAUT_KEY = re.compile(
    rf"{_STRING_OR_COMMENT.pattern}|(?<![\w\u0308-])(?P<key>[\w\u0308-]++)(?=[ \t]*+=)", re.DOTALL
)
# Python refuses to read or write a number of some thousand digits.
_HUGE_NUMBER = re.compile(r"(?<!\w)\d\w{100}")
_PLACE = re.compile(r"\(at line (\d+), column (\d+)\)$")
_CURLY_QUOTE = re.compile("[“”„‘’]")


def read_toml(text: str) -> dict[str, object]:
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    bare = _without_strings(text)
    if _DEEP_KEY.search(bare):
        raise files.too_deep()
    if huge := _HUGE_NUMBER.search(bare):
        start = bare[: huge.start()].rpartition("\n")[2].partition("=")[0]
        raise refuse([at(quote(start.strip()), phrase("file.huge_number"))])
    text = _UMLAUT_KEY.sub(_quoted, text)
    try:
        return tomllib.loads(f"{text}\n")  # so that an error in the last line has a place
    except RecursionError:
        raise files.too_deep() from None
    except tomllib.TOMLDecodeError as error:
        raise problem("file.not_toml", cause=_explain(str(error), text)) from None


def _without_strings(text: str) -> str:
    return _STRING_OR_COMMENT.sub(lambda found: "" if found[0][0] == "#" else "_", text)


def _quoted(found: re.Match[str]) -> str:
    return f'"{found[0]}"' if found["key"] and not found[0].isascii() else found[0]


def _explain(message: str, text: str) -> Phrase:
    """Reword tomllib's English message as a phrase that says what was found, and on which line."""
    lines = text.rstrip("\n").split("\n")
    if not (place := _PLACE.search(message)) or int(place[1]) > len(lines):
        return phrase("file.toml.unfinished", n=len(lines))
    line = lines[int(place[1]) - 1]
    where = phrase("file.line", n=int(place[1]), text=quote(line.strip()))
    return at(where, _cause_in(line, int(place[2]), message))


def _cause_in(line: str, column: int, message: str) -> Phrase:
    before, rest = line[: column - 1], line[column - 1 :].partition("#")[0].strip()
    string_is_open = message.startswith(
        ("Illegal character '\\n'", "Found invalid character '\\n'")
    )
    if _CURLY_QUOTE.search(line if string_is_open else _without_strings(line)):
        return phrase("file.toml.curly")
    if string_is_open:
        return phrase("file.toml.open_string")
    if re.search(r"(?<![\w.])0$", before) and rest[:1].isdecimal():
        return phrase("file.toml.zero")
    if message.startswith("Expected newline"):
        return (
            phrase("file.toml.comma")
            if rest == ","
            else phrase("file.toml.extra", rest=quote(rest))
        )
    if message.startswith("Invalid value") and rest[:1].isalpha():
        return phrase("file.toml.word")
    if message.startswith(("Cannot", "Duplicate")):
        return phrase("file.toml.again")
    if message.startswith("Unclosed"):
        return phrase("file.toml.unclosed")
    return phrase("file.toml.column", n=column)
