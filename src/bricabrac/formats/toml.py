"""Reading TOML that people typed."""

import re
import tomllib

from bricabrac.errors import EditionError, quote
from bricabrac.formats import files

# A string that is not closed ends with its line or the file, so that nothing is scanned twice.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|.)*?(?:"{3,5}|\Z)|"(?:\\[^\n]|[^"\n])*+"?|#[^\n]*+'''
    r"""|'''.*?(?:'{3,5}|\Z)|'[^'\n]*+'?""",
    re.DOTALL,
)
# tomllib takes quadratic time over a long dotted key, so such a key is refused unread.
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{files.MAX_DEPTH}}}")
_PLACE = re.compile(r"\(at line (\d+), column (\d+)\)$")


def read_toml(text: str) -> dict[str, object]:
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    bare = _STRING_OR_COMMENT.sub(lambda found: "" if found[0][0] == "#" else "_", text)
    if _DEEP_KEY.search(bare):
        raise EditionError(files.TOO_DEEP)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise EditionError(files.TOO_DEEP) from None
    except tomllib.TOMLDecodeError as error:
        hint = '. Use straight "quotes"' if re.search("[“”„‘’]", bare) else ""
        raise EditionError(f"it is not valid TOML: {_explain(str(error), text)}{hint}") from None


def _explain(message: str, text: str) -> str:
    """tomllib says what it expected. People need to hear what it found."""
    lines = text.rstrip("\n").split("\n")
    if not (place := _PLACE.search(message)) or int(place[1]) > len(lines):
        return message.replace("(at end of document)", f"(at the end, in line {len(lines)})")
    line = lines[int(place[1]) - 1]
    if message.startswith("Expected newline"):
        rest = line[int(place[2]) - 1 :].partition("#")[0].strip()
        extra = "the comma" if rest == "," else quote(rest)
        return f"line {place[1]}, {quote(line.strip())}: remove {extra} at its end"
    is_word = message.startswith("Invalid value") and line[int(place[2]) - 1 :][:1].isalpha()
    return f"{message}: {quote(line.strip())}" + '. Text needs "quotes"' * is_word
