"""Reading TOML that people typed."""

import re
import tomllib

from bricabrac.errors import quote
from bricabrac.formats import files
from bricabrac.formats.faults import at, fault
from bricabrac.text.phrases import Phrase, phrase

# A string that is not closed ends with its line or the file, so that nothing is scanned twice.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|.)*?(?:"{3,5}|\Z)|"(?:\\[^\n]|[^"\n])*+"?|#[^\n]*+'''
    r"""|'''.*?(?:'{3,5}|\Z)|'[^'\n]*+'?""",
    re.DOTALL,
)
# tomllib takes quadratic time over a long dotted key, so such a key is refused unread.
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{files.MAX_DEPTH}}}")
# TOML wants quotes round a key such as Stühle, which nobody would expect.
_UMLAUT_KEY = re.compile(
    rf"{_STRING_OR_COMMENT.pattern}|(?<![\w\u0308-])(?P<key>[\w\u0308-]++)(?=[ \t]*+=)", re.DOTALL
)
_PLACE = re.compile(r"\(at line (\d+), column (\d+)\)$")


def read_toml(text: str) -> dict[str, object]:
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    bare = _STRING_OR_COMMENT.sub(lambda found: "" if found[0][0] == "#" else "_", text)
    if _DEEP_KEY.search(bare):
        raise files.too_deep()
    try:
        return tomllib.loads(_UMLAUT_KEY.sub(_quoted, text))
    except RecursionError:
        raise files.too_deep() from None
    except tomllib.TOMLDecodeError as error:
        curly = bool(re.search("[“”„‘’]", bare))
        raise fault("file.not_toml", cause=_explain(str(error), text, curly)) from None


def _quoted(found: re.Match[str]) -> str:
    return f'"{found[0]}"' if found["key"] and not found[0].isascii() else found[0]


def _explain(message: str, text: str, curly: bool) -> Phrase:
    """tomllib says what it expected, in English. People need to hear what it found."""
    lines = text.rstrip("\n").split("\n")
    if not (place := _PLACE.search(message)) or int(place[1]) > len(lines):
        return phrase("file.toml.unfinished", n=len(lines))
    line = lines[int(place[1]) - 1]
    rest = line[int(place[2]) - 1 :].partition("#")[0].strip()
    if curly and re.search("[“”„‘’]", line):
        cause = phrase("file.toml.curly")
    elif message.startswith("Expected newline"):
        cause = (
            phrase("file.toml.comma")
            if rest == ","
            else phrase("file.toml.extra", rest=quote(rest))
        )
    elif message.startswith("Invalid value") and rest[:1].isalpha():
        cause = phrase("file.toml.word")
    elif message.startswith(("Cannot", "Duplicate")):
        cause = phrase("file.toml.again")
    elif message.startswith("Unclosed"):
        cause = phrase("file.toml.unclosed")
    else:
        cause = phrase("file.toml.column", n=int(place[2]))
    return at(phrase("file.line", n=int(place[1]), text=quote(line.strip())), cause)
